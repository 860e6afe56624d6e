#include "engine/games/bashni/bashni.h"

#include "engine/games/bashni/terms.h"
#include "engine/search/game_of.h"
#include "tuned/bashni.h"
#include "tuned/citadel.h"

namespace spar::bashni {
namespace {

constexpr auto kPieces = std::to_array<Symbol>({{'M', "man"}, {'K', "king", "♛"}});
constexpr auto kFaces = std::to_array<Symbol>({
    {'L', "quiet moves go towards the a-file", "a"},
    {'R', "quiet moves go towards the h-file", "h"},
    {'A', "quiet moves go either way", "↔"},
});

template <bool kHasDie>
std::unique_ptr<Game> make(const GameInfo& info, const RuleValues& values) {
  return std::make_unique<GameOf<Rules, Evaluator>>(info, Rules(kHasDie, max_plies_of(values)));
}

constexpr std::string_view kHowToPlay =
    "Leave the enemy without a move. Play is as in Russian draughts: men capture backwards too, "
    "kings go any distance, and capture is compulsory. But each jump takes only the top piece of "
    "a tower, and puts it at the bottom of the jumper. A tower belongs to its top piece.";

}  // namespace

GameInfo bashni_info() {
  return {.name = "bashni",
          .title = "Tower draughts",
          .rules_source = "published rules",
          .presentation = {.how_to_play = kHowToPlay, .pieces = kPieces},
          .rules = {max_plies_option("400")},
          .weights = weight_info(),
          .tuned = tuned::kBashni,
          .search = {{kForcedExtension, 4}},
          .random_plies = 12,
          .bench_depth = 9,
          .make = make<false>};
}

GameInfo citadel_info() {
  GameInfo info = bashni_info();
  info.name = "citadel";
  info.title = "Probabilistic tower draughts";
  info.rules_source = "a reconstruction from a short description (Latypov, Gavrilov)";
  info.presentation.how_to_play =
      "Leave the enemy without a move. Play is as in Russian draughts, but each jump takes only "
      "the top piece of a tower, and puts it at the bottom of the jumper. A tower belongs to its "
      "top piece. The die says which way a quiet move must go; capture is always compulsory.";
  info.presentation.faces = kFaces;
  info.tuned = tuned::kCitadel;
  info.search = {{kForcedExtension, 1}};
  info.random_plies = 6;
  info.luck_worth = 1.15;
  info.bench_depth = 6;
  info.make = make<true>;
  return info;
}

}  // namespace spar::bashni
