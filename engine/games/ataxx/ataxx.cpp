#include "engine/games/ataxx/ataxx.h"

#include "engine/games/ataxx/terms.h"
#include "engine/search/game_of.h"
#include "tuned/ataxx.h"

namespace spar::ataxx {
namespace {

constexpr auto kPieces = std::to_array<Symbol>({{kStone, "stone"}});

constexpr std::string_view kHowToPlay =
    "End with more stones. Either add a stone on an empty square next to one of yours, or jump "
    "with a stone to an empty square two steps away. All enemy stones next to where it lands "
    "become yours.";

}  // namespace

GameInfo game_info() {
  return {.name = "ataxx",
          .title = "Ataxx",
          .rules_source = "the rules of libataxx",
          .presentation = {.how_to_play = kHowToPlay, .black = kFirst, .pieces = kPieces},
          .rules = {max_plies_option("5000")},
          .weights = weight_info(),
          .tuned = tuned::kAtaxx,
          .search = {{kReverseFutilityMargin, 250}, {kFutilityMargin, 250}},
          .random_plies = 8,
          .bench_depth = 6,
          .protocol = "uai",
          .make = GameOf<Rules, Evaluator>::make};
}

}  // namespace spar::ataxx
