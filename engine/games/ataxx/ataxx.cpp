#include "engine/games/ataxx/ataxx.h"

#include "engine/games/ataxx/terms.h"
#include "engine/search/game_of.h"
#include "tuned/ataxx.h"

namespace spar::ataxx {
namespace {

constexpr auto kPieces =
    std::to_array<Symbol>({{kStone, "stone", "",
                            "adds a new stone on an empty square that touches it, or jumps to an "
                            "empty square exactly two steps away"}});

constexpr std::string_view kHowToPlay =
    "You win by having more stones when neither side can move, or when one has none left.\n"
    "Black begins. On a turn, either add a stone on an empty square that touches one of yours, "
    "by a side or a corner, or jump with one of your stones. All enemy stones that touch that "
    "square then become yours. A side that cannot move passes, and 100 turns without a new "
    "stone are a draw.";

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
