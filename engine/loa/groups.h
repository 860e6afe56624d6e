// Groups: pieces joined by king steps.
#pragma once

#include "engine/game/squares.h"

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

}  // namespace spar::loa
