#include "engine/games/bashni/bashni.h"

#include "engine/games/bashni/terms.h"
#include "engine/search/game_of.h"
#include "tuned/bashni.h"
#include "tuned/citadel.h"

namespace spar::bashni {
namespace {

constexpr auto kPieces = std::to_array<Symbol>({
    {'M', "man", "",
     "steps one square diagonally forward, or captures a diagonal neighbour in any direction by "
     "jumping to the empty square behind it"},
    {'K', "king", "♛",
     "slides any distance diagonally, and captures a tower at any distance by jumping to an empty "
     "square behind it"},
});
constexpr auto kFaces = std::to_array<Symbol>({
    {'L', "unless you capture, go towards column a", "a"},
    {'R', "unless you capture, go towards column h", "h"},
    {'A', "go either way", "↔"},
});

template <bool kHasDie>
std::unique_ptr<Game> make(const GameInfo& info, const RuleValues& values) {
  return std::make_unique<GameOf<Rules, Evaluator>>(info, Rules(kHasDie, max_plies_of(values)));
}

constexpr std::string_view kHowToPlay =
    "You win by leaving the enemy without a move. White begins, and only the dark squares are "
    "used.\n"
    "Pieces on one square make a tower, which belongs to its top piece and moves whole, as that "
    "piece does. To capture, jump over an enemy tower: its top piece alone goes to the bottom "
    "of yours, as a prisoner. If you can capture you must, and must jump on for as long as you "
    "can, but never straight back. You may choose among captures.\n"
    "A man on top that reaches the far row becomes a king.";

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
  static const std::string kWithDie =
      std::string(kHowToPlay) +
      "\nEach turn starts with a roll of the die, which says towards which side of the board you "
      "must move, unless you capture. If no move fits it, you pass.";
  info.presentation.how_to_play = kWithDie;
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
