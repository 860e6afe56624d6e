#pragma once

#include <array>
#include <cstdint>

#include "engine/base/random.h"
#include "engine/games/bashni/move.h"
#include "engine/games/bashni/tower.h"
#include "engine/rules/attacks.h"

namespace spar::bashni {

constexpr Bits last_rank(Side side) { return side == kFirst ? kRank8 : kRank1; }

// All else but `changed` follows from the towers and the mover.
struct State {
  std::array<Tower, kSquares / 2> towers{};  // On the dark squares.
  std::array<Bits, 2> sides{};               // Of their tops,
  Bits kings = 0;                            // as this is.
  Bits lids = 0;                             // The towers with a prisoner right under the top.
  Bits victims = 0;                          // The towers that the mover can jump.
  Bits changed = 0;                          // By the last move.
  std::uint64_t towers_hash = 0;
  Side mover = kFirst;
  bool has_die = false;

  [[nodiscard]] Tower tower(int square) const { return towers[square / 2]; }
  [[nodiscard]] Bits occupied() const { return sides[kFirst] | sides[kSecond]; }

  // Takes a tower off the board.
  Tower lift(int square) {
    const Tower lifted = tower(square);
    towers[square / 2] = {};
    toggle(square, lifted);
    return lifted;
  }

  // On an empty square.
  void put(int square, Tower placed) {
    towers[square / 2] = placed;
    if (!placed.empty()) toggle(square, placed);
  }

  [[nodiscard]] State after(Move move) const {
    // Member by member, since g++ would copy the whole with a slow string instruction.
    State next{towers, sides, kings, lids, 0, 0, towers_hash, other(mover), has_die};
    if (move != Move{}) {
      Tower moving = next.lift(move.from());
      Bits visited = bit(move.to());
      move.for_each_jump([&](int from, int to) {
        const int square = std::countr_zero(between(from, to) & next.sides[next.mover]);
        Tower jumped = next.lift(square);
        moving.add_below(jumped.take_top());
        next.put(square, jumped);
        visited |= bit(to);
      });
      if ((visited & last_rank(mover)) != 0) moving.crown();
      next.put(move.to(), moving);
    }
    next.victims = next.victims_of(next.mover);
    return next;
  }

  // Where the towers of `side` can step in one direction; for kings, the first step.
  [[nodiscard]] Bits steps(Side side, Direction direction) const {
    const bool forward = (direction < kSouth) == (side == kFirst);
    return step(direction, sides[side] & (forward ? ~Bits{0} : kings)) & ~occupied();
  }

  // Where a king on that square can move without a jump.
  [[nodiscard]] Bits king_moves(int square) const {
    return bishop_attacks(square, occupied()) & ~occupied();
  }

  // The enemy towers that `side` can jump at once.
  [[nodiscard]] Bits victims_of(Side side) const {
    const Bits empty = ~occupied();
    Bits rising = 0;  // Along each diagonal, the squares from which a tower could take off.
    Bits falling = 0;
    Bits found = 0;
    for (const int king : SquaresOf(sides[side] & kings)) {
      rising |= diagonal_attacks(king, ~empty) & empty;
      falling |= anti_diagonal_attacks(king, ~empty) & empty;
    }
#pragma GCC unroll 4
    for (const Direction direction : kDiagonals) {
      const bool rises = direction == kNorthEast || direction == kSouthWest;
      found |= step(direction, sides[side] | (rises ? rising : falling)) &
               step(opposite(direction), empty);
    }
    return found & sides[other(side)];
  }

 private:
  void toggle(int square, Tower tower) {
    const Bits there = bit(square);
    const Bits second = (tower.word & 1) << square;
    sides[kFirst] ^= there ^ second;
    sides[kSecond] ^= second;
    kings ^= is_king(tower.at()) ? there : 0;
    lids ^= tower.word >= 16 ? (((tower.word >> 2) ^ tower.word) & 1) << square : 0;
    changed |= there;
    towers_hash ^= scramble((tower.word * kSquares) + square);
  }
};

}  // namespace spar::bashni
