#pragma once

#include "engine/games/chess/rules.h"
#include "engine/games/chess/weights.h"
#include "engine/search/evaluator.h"

namespace spar::chess {

// In pawns, for ordering captures and detecting the endgame.
inline constexpr std::array<int, kKinds> kPieceValue = {1, 3, 3, 5, 9, 0};

class Terms {
 public:
  template <class Add>
  static void terms(const State& state, Add& add) {
    for (const Side side : {kFirst, kSecond}) {
      const SideTerms own{&add, side == state.mover ? 1 : -1};
      for (const Kind kind : {kPawn, kKnight, kBishop, kRook, kQueen}) {
        own(kind, count(state.pieces(side, kind)));
        for (const int square : SquaresOf(state.pieces(side, kind)))
          own(table_weight(kind, side, square), 1);
      }
      int danger = 0;
      for (const Kind kind : {kKnight, kBishop, kRook, kQueen})
        danger += kPieceValue[kind] * count(state.pieces(other(side), kind));
      own(table_weight(danger > 13 ? int{kKing} : kLateKing, side, state.king(side)), 1);
    }
  }

  static bool is_forced(const State& state) { return state.checkers() != 0; }

  // Promotions to a queen, and captures, except of a defended piece of lower value.
  static void forcing_moves(const State& state, Moves& moves) {
    Rules::legal_moves(state, 0, moves);
    moves.keep_if([&](Move move) {
      if (move.promotion != kPawn) return move.promotion == kQueen;
      return state.captures(move) &&
             (kPieceValue[state.kind_at(move.to)] >= kPieceValue[state.kind_at(move.from)] ||
              state.attackers(other(state.mover), move.to, state.occupied()) == 0);
    });
    moves.sort_by([&](Move move) { return move_score(state, move); });
  }

  // MVV-LVA: the most valuable victim first, and then the least valuable attacker.
  static int move_score(const State& state, Move move) {
    const int gain = (state.captures(move) ? kPieceValue[state.kind_at(move.to)] : 0) +
                     (move.promotion == kQueen ? kPieceValue[kQueen] : 0);
    return gain == 0 ? 0 : 24'000 + (1024 * gain) - (64 * state.kind_at(move.from));
  }
};

using Evaluator = LinearEvaluator<Terms>;

}  // namespace spar::chess
