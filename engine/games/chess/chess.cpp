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
          .search = {{kQuiescencePlies, 6}, {kLateMoves, 6}, {kHistoryRate, 32}, {kGainRate, 64}},
          .random_plies = 6,
          .bench_depth = 6,
          .is_chess = true,
          .protocol = "uci",
          .variant_names = {"Standard", "Standard Chess", "Normal", "Classical", "Orthodox",
                            "From Position", "External"},
          .make = GameOf<Rules, Evaluator>::make};
}

GameInfo chess960_info() {
  GameInfo info = game_info();
  info.name = "chess960";
  info.title = "Chess960";
  info.presentation.how_to_play =
      "Checkmate the enemy king, from a shuffled first rank. To castle, move the king onto the "
      "rook: they end where they would in chess.";
  info.rules.push_back({.name = "double",
                        .meaning = "whether each side has a first rank of its own",
                        .usual = "false",
                        .choices = {"true", "false"}});
  info.random_plies = 4;
  info.variant_option = "UCI_Chess960";
  info.variant_names = {"Fischerandom", "Fischer Random", "Fischerrandom",
                        "FRC",          "DFRC",           "From Position"};
  return info;
}

}  // namespace spar::chess
