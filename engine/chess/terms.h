#pragma once

#include "engine/chess/rules.h"
#include "engine/chess/weights.h"
#include "engine/game/weighted.h"

namespace spar::chess {

// In pawns, for sorting captures and telling an ending.
inline constexpr std::array<int, kKinds> kWorth = {1, 3, 3, 5, 9, 0};

class Terms {
 public:
  static constexpr int kMoveSlots = kSquares * kSquares;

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
        danger += kWorth[kind] * count(state.pieces(other(side), kind));
      own(table_weight(danger > 13 ? int{kKing} : kLateKing, side, state.king(side)), 1);
    }
  }

  static bool is_forced(const State& state) { return state.checkers() != 0; }

  // Queenings, and captures other than of a lesser piece that is defended.
  static void forcing_moves(const State& state, Moves& moves) {
    Rules::legal_moves(state, 0, moves);
    moves.keep_if([&](Move move) {
      if (move.promotion != kPawn) return move.promotion == kQueen;
      return state.captures(move) &&
             (kWorth[state.kind_at(move.to)] >= kWorth[state.kind_at(move.from)] ||
              state.attackers(other(state.mover), move.to, state.occupied()) == 0);
    });
    moves.sort_by([&](Move move) { return promise(state, move); });
  }

  // The greatest victim first, and then the least attacker.
  static int promise(const State& state, Move move) {
    const int gain = (state.captures(move) ? kWorth[state.kind_at(move.to)] : 0) +
                     (move.promotion == kQueen ? kWorth[kQueen] : 0);
    return gain == 0 ? 0 : 24'000 + (1024 * gain) - (64 * state.kind_at(move.from));
  }

  static int move_slot(Move move) { return (kSquares * move.from) + move.to; }
};

using Knowledge = Weighted<Terms>;

}  // namespace spar::chess
