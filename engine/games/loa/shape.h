// What follows from one side's pieces alone, and so can be cached by them.
#pragma once

#include <algorithm>

#include "engine/games/loa/geometry.h"
#include "engine/games/loa/groups.h"
#include "engine/games/loa/weights.h"
#include "engine/rules/squares.h"

namespace spar::loa {

// A piece n steps away lies outside n of the nested squares around the centre. At best one piece
// is on the centre, eight are a step away and the rest two.
constexpr int surplus_distance(Bits pieces, int centre) {
  int steps = 0;
  for (int n = 0; n < 7; ++n) steps += count(pieces & ~kWithin[centre][n]);
  return steps - (count(pieces) - 1) - std::max(count(pieces) - 9, 0);
}

// Each 2x2 window is marked by its south-west square.
constexpr int solid_quads(Bits pieces) {
  const Bits both = pieces & west(pieces);
  const Bits either = pieces | west(pieces);
  return count((both & south(either)) | (either & south(both)));
}

// The squares on which an enemy walls in pieces on the edge. A corner has none straight ahead.
struct Walls {
  Bits front = 0;
  Bits left = 0;
  Bits right = 0;

  static constexpr Walls of(Bits pieces) {
    const Bits off_ranks = north(pieces & kRank1) | south(pieces & kRank8);
    const Bits off_files = (east(pieces & kFileA) | west(pieces & kFileH)) & ~kEdge;
    const Bits left = west(off_ranks) | south(off_files);
    const Bits right = east(off_ranks) | north(off_files);
    return {
        .front = (off_ranks | off_files) & ~kEdge, .left = left & ~kEdge, .right = right & ~kEdge};
  }
};

// The sets of squares on which moves and enemies matter to a side.
struct Shape {
  Bits pieces = 0;
  Bits main = 0;
  Bits isolated = 0;
  Bits joints = 0;     // Of the main group.
  Bits by_main = 0;    // Next to the main group, and not of the side's own.
  Bits by_strays = 0;  // Next to the other pieces.
  Bits by_far = 0;     // Next to the pieces that are over two steps from the centre.
  Bits gaps = 0;       // As in Groups.
  Bits finishes = 0;
  Walls walls;
  int centre = 0;
  int phase = 0;  // Rises as the side gathers; 0 in the middle game.

  // Also adds the terms that need no more than this.
  template <class Add>
  static constexpr Shape of(Bits pieces, Add& add) {
    constexpr int kMiddleGameRadius = 36;
    const Mass mass = Mass::of(pieces);
    const Groups groups = Groups::of(pieces);
    const Bits strays = pieces ^ groups.main;
    const auto& within = kWithin[mass.centre];
    const Shape shape = {.pieces = pieces,
                         .main = groups.main,
                         .isolated = loa::isolated(pieces),
                         .joints = loa::joints(groups.main),
                         .by_main = neighbours(groups.main) & ~pieces,
                         .by_strays = neighbours(strays),
                         .by_far = neighbours(pieces & ~within[2]),
                         .gaps = groups.gaps,
                         .finishes = groups.finishes,
                         .walls = Walls::of(pieces),
                         .centre = mass.centre,
                         .phase = kMiddleGameRadius - mass.radius};

    add(kPieces, count(pieces));
    add(kLosses, shape.losses());
    add(kRadius, mass.radius);
    add(kCentral, count(pieces & kCentre));
    add(kDiagonalLinks, count(pieces & north(east(pieces))) + count(pieces & north(west(pieces))));
    add(kPerimeter, count((shape.by_main | shape.by_strays) & ~pieces));
    add(kGroups, groups.size);
    add(kUnity, divide(48, 1 + count(strays)));
    add(kConcentration, surplus_distance(pieces, mass.centre));
    add(kCentreOffset, mass.offset);
    add(kOutsiders, count(pieces & ~within[1]));
    add(kQuads, solid_quads(pieces & within[2]));
    add(kEdgeStrays, count(strays & kEdge));
    for (int i = 0; i < kSquareClasses; ++i) add(kSquare + i, count(pieces & kSquareClass[i]));
    return shape;
  }

  [[nodiscard]] constexpr Bits strays() const { return pieces ^ main; }
  [[nodiscard]] constexpr Bits home() const { return kWithin[centre][1]; }
  [[nodiscard]] constexpr int losses() const {
    return (kMostPieces - count(pieces)) * (kMostPieces - count(pieces));
  }
};

}  // namespace spar::loa
