#include "engine/games/chess/chess.h"

#include <fmt/core.h>

#include "engine/games/chess/terms.h"
#include "engine/search/game_of.h"
#include "tuned/chess.h"

namespace spar::chess {
namespace {

constexpr auto kPieces = std::to_array<Symbol>({
    {'P', "pawn", "♟",
     "steps forward onto an empty square, or two from where it began, and captures one square "
     "diagonally forward"},
    kKnightSymbol,
    kBishopSymbol,
    kRookSymbol,
    kQueenSymbol,
    {'K', "king", "♚", "steps one square in any direction, or castles if the rules allow it"},
});

std::string how_to_play(std::string_view castling) {
  return fmt::format(
      "A king that the enemy could capture is in check. No move may leave your own in check, and "
      "you win by checkmate: a check that the enemy cannot end. Having no move while not in check "
      "is a draw, as is a position that comes up three times, fifty moves without a capture or "
      "pawn move, or too few pieces to mate.\n"
      "White begins, and each turn moves one piece. It cannot land on one of its own side, and "
      "captures an enemy piece by landing on it. A pawn on the far row becomes a queen, rook, "
      "bishop or knight. A pawn that has just stepped two squares may be captured by a pawn as if "
      "it had stepped one.\n"
      "{} Neither may have moved before, their way must be empty, and the king may not be in "
      "check or cross an attacked square.",
      castling);
}

}  // namespace

GameInfo game_info() {
  static const std::string kWithCastling =
      how_to_play("To castle, move your king two squares towards a rook, which hops over it.");
  return {.name = "chess",
          .title = "Chess",
          .rules_source = "the Laws of FIDE, with draws claimed at once",
          .presentation = {.how_to_play = kWithCastling, .pieces = kPieces},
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
  static const std::string kShuffled = how_to_play(
      "The back rows are shuffled. To castle, move your king onto its rook: they end in columns g "
      "and f, or c and d.");
  info.presentation.how_to_play = kShuffled;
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
