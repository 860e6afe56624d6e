#include "engine/games/chess/chess.h"

#include "engine/games/chess/terms.h"
#include "engine/search/game_of.h"
#include "tuned/chess.h"

namespace spar::chess {

GameInfo game_info() {
  return {.name = "chess",
          .title = "Chess",
          .rules_source = "the Laws of FIDE, with draws claimed at once",
          .presentation = {.how_to_play =
                               "Checkmate the enemy king. To castle, move the king two squares.",
                           .pieces = kChessPieces},
          .rules = {{.name = "repetitions",
                     .meaning = "which occurrence of a position draws",
                     .usual = "3",
                     .choices = {"3", "5"}},
                    {.name = "quiet_moves",
                     .meaning = "moves by each side without a capture or pawn move that draw",
                     .usual = "50",
                     .min = 1,
                     .max = kMostPlies},
                    max_plies_option("1000")},
          .weights = weight_info(),
          .tuned = tuned::kChess,
          .search = {{kQuiescencePlies, 6}},
          .random_plies = 6,
          .bench_depth = 6,
          .is_chess = true,
          .make = GameOf<Rules, Evaluator>::make};
}

}  // namespace spar::chess
