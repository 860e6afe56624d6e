// Groups: pieces joined by king steps.
#pragma once

#include "engine/rules/squares.h"

namespace spar::loa {

// The pieces joined to any of `seed`.
constexpr Bits group_of(Bits seed, Bits pieces) {
  for (Bits before = 0; seed != before;) {
    before = seed;
    seed |= neighbours(seed) & pieces;
  }
  return seed;
}

constexpr Bits isolated(Bits pieces) { return pieces & ~neighbours(pieces); }

constexpr bool is_connected(Bits pieces) {
  // Most positions have a piece with no neighbour, which spares the flood fill.
  if (isolated(pieces) != 0) return pieces == lowest(pieces);
  return group_of(lowest(pieces), pieces) == pieces;
}

// The pieces whose neighbours fall apart without them, if only those eight squares are looked at.
constexpr Bits joints(Bits pieces) {
  Bits one = 0;
  Bits two = 0;
  // Going round, a run of neighbours begins after each empty side.
  const auto pass = [&](Bits side, Bits corner, Bits next_side) {
    const Bits begins = ~side & (corner | next_side);
    two |= one & begins;
    one |= begins;
  };
  const Bits right = east(pieces);
  const Bits left = west(pieces);
  pass(north(pieces), north(right), right);
  pass(right, south(right), south(pieces));
  pass(south(pieces), south(left), left);
  pass(left, north(left), north(pieces));
  return two & pieces;
}

// How a side's pieces fall into groups.
struct Groups {
  int size = 0;
  Bits main = 0;  // The largest.
  // A move that connects the side must end on one of these.
  Bits gaps = ~Bits{0};  // The squares that touch every group.
  Bits finishes = 0;     // Also those that miss only a lone piece, which might move there.

  static constexpr Groups of(Bits pieces) {
    Groups groups;
    const Bits alone = isolated(pieces);
    for (Bits rest = pieces & ~alone; rest != 0; ++groups.size) {
      const Bits group = group_of(lowest(rest), rest);
      if (count(group) > count(groups.main)) groups.main = group;
      groups.gaps &= neighbours(group);
      rest ^= group;
    }
    if (groups.main == 0) groups.main = lowest(pieces);
    groups.size += count(alone);

    for (Bits rest = alone; rest != 0 && (groups.gaps | groups.finishes) != 0; rest &= rest - 1) {
      const Bits ring = neighbours(lowest(rest));
      groups.finishes = (groups.finishes & ring) | groups.gaps;
      groups.gaps &= ring;
    }
    groups.gaps &= ~pieces;
    groups.finishes = (groups.finishes | groups.gaps) & ~pieces;
    return groups;
  }
};

}  // namespace spar::loa
