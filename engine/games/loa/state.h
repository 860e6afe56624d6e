#pragma once

#include <cstdint>

#include "engine/games/loa/rays.h"
#include "engine/rules/move_list.h"
#include "engine/rules/result.h"
#include "engine/rules/squares.h"

namespace spar::loa {

inline constexpr int kMostPieces = 12;

// A move is 64 * from + to. The pass goes from a1 to a1.
struct Move {
  std::uint16_t code;

  static constexpr Move between(int from, int to) {
    return {static_cast<std::uint16_t>((kSquares * from) + to)};
  }
  [[nodiscard]] constexpr int from() const { return code / kSquares; }
  [[nodiscard]] constexpr int to() const { return code % kSquares; }
  [[nodiscard]] constexpr int slot() const { return code; }
  bool operator==(const Move&) const = default;
};

inline constexpr Move kPass{0};

using Moves = MoveList<Move, 2 * kAxes * kMostPieces>;

// Black is kFirst. `counts` follows from the pieces.
struct State {
  LineCounts counts;
  Bits own = 0;  // The mover's pieces.
  Side mover = kFirst;
  Bits enemy = 0;

  static State of(Bits black, Bits white, Side mover) {
    State state{.own = mover == kFirst ? black : white,
                .mover = mover,
                .enemy = mover == kFirst ? white : black};
    for (const int square : SquaresOf(black | white)) state.counts.add(square);
    return state;
  }

  [[nodiscard]] Bits pieces_of(Side side) const { return side == mover ? own : enemy; }

  [[nodiscard]] State after(Move move) const {
    if (move == kPass) return {.counts = counts, .own = enemy, .mover = other(mover), .enemy = own};
    LineCounts next = counts;
    next.remove(move.from());
    next.add(move.to(), ((enemy >> move.to()) & 1) - 1);
    return {.counts = next,
            .own = enemy & ~bit(move.to()),
            .mover = other(mover),
            .enemy = own ^ bit(move.from()) ^ bit(move.to())};
  }

  // Where the mover's moves end. There is one move for each square in each direction's set.
  [[nodiscard]] Rays targets() const { return Paths(counts, enemy).targets_of(own) & ~own; }

  // Visits the move, of either side, that ends on each of `targets`.
  template <class Visit>
  void for_each_move(const Rays& targets, const Visit& visit) const {
    const Bits occupied = own | enemy;
    const auto along = [&](Bits squares, int axis, int step) {
      for (const int to : SquaresOf(squares))
        visit(Move::between(to - (step * count(occupied & kLines[to][axis])), to));
    };
#pragma GCC unroll 4
    for (int axis = 0; axis < kAxes; ++axis) {
      along(targets.up[axis], axis, kStep[axis]);
      along(targets.down[axis], axis, -kStep[axis]);
    }
  }
};

}  // namespace spar::loa
