// The terms that depend on one side's pieces alone, and so can be cached by them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "engine/game/squares.h"
#include "engine/loa/groups.h"
#include "engine/loa/state.h"
#include "engine/loa/weights.h"

namespace spar::loa {

constexpr int from_edge(int coordinate) { return std::min(coordinate, 7 - coordinate); }

// 0 on the edge, 3 in the centre.
constexpr int ring_of(int square) {
  return std::min(from_edge(file_of(square)), from_edge(rank_of(square)));
}

// The squares that the board's symmetries exchange, in the order of the square weights.
inline constexpr auto kSquareClass = [] {
  std::array<Bits, kSquareClasses> classes{};
  for (int square = 0; square < kSquares; ++square) {
    const int far = std::max(from_edge(file_of(square)), from_edge(rank_of(square)));
    classes[(far * (far + 1) / 2) + ring_of(square)] |= bit(square);
  }
  return classes;
}();

// kWithin[s][n]: the squares at most n king steps from s.
inline constexpr auto kWithin = [] {
  std::array<std::array<Bits, 7>, kSquares> within{};
  for (int square = 0; square < kSquares; ++square) {
    Bits reached = bit(square);
    for (Bits& area : within[square]) {
      area = reached;
      reached |= neighbours(reached);
    }
  }
  return within;
}();

// kMean[n][sum]: the mean of n coordinates, rounded. Halves go towards the centre, so that a
// position and its mirror image agree, except on the centre line itself.
inline constexpr auto kMean = [] {
  std::array<std::array<std::uint8_t, (7 * kMostPieces) + 1>, kMostPieces + 1> mean{};
  for (int n = 1; n <= kMostPieces; ++n) {
    for (int sum = 0; sum <= 7 * n; ++sum) {
      const int half_down = 2 * sum > 7 * n ? 1 : 0;
      mean[n][sum] = static_cast<std::uint8_t>(((2 * sum) + n - half_down) / (2 * n));
    }
  }
  return mean;
}();

constexpr int centre_of_mass(Bits pieces) {
  const auto& mean = kMean[count(pieces)];
  return square_at(mean[sum_of_files(pieces)], mean[sum_of_ranks(pieces)]);
}

// A piece n steps away lies outside n of the nested squares around the centre. At best one piece
// is on the centre, eight are a step away and the rest two.
constexpr int surplus_distance(Bits pieces, int centre) {
  int steps = 0;
  for (const Bits area : kWithin[centre]) steps += count(pieces & ~area);
  return steps - (count(pieces) - 1) - std::max(count(pieces) - 9, 0);
}

constexpr int bounding_box(Bits pieces) {
  Bits files = pieces | (pieces >> 32);
  files |= files >> 16;
  files = (files | (files >> 8)) & kRank1;
  const auto highest = [](Bits set) { return 63 - std::countl_zero(set); };
  return (highest(files) - std::countr_zero(files) + 1) *
         (rank_of(highest(pieces)) - rank_of(std::countr_zero(pieces)) + 1);
}

// Each 2x2 window is marked by its south-west square.
constexpr int solid_quads(Bits pieces) {
  const Bits both = pieces & west(pieces);
  const Bits either = pieces | west(pieces);
  return count((both & south(either)) | (either & south(both)));
}

// Adds the terms about groups, and returns the number of strays.
template <class Add>
int group_terms(Bits pieces, Add& add) {
  const Bits alone = isolated(pieces);
  int groups = count(alone);
  Bits largest = 0;
  for (Bits rest = pieces & ~alone; rest != 0; ++groups) {
    const Bits group = group_of(lowest(rest), rest);
    if (count(group) > count(largest)) largest = group;
    rest ^= group;
  }
  if (largest == 0) largest = lowest(pieces);

  const Bits strays = pieces ^ largest;
  const Bits one_step_off = neighbours(neighbours(largest));
  add(kGroups, groups);
  add(kIsolated, count(alone));
  add(kStrays, count(strays));
  add(kStrayDistance,
      count(strays) + count(strays & ~one_step_off) + count(strays & ~neighbours(one_step_off)));
  return count(strays);
}

// Adds all the one-sided terms, and returns the number of strays.
template <class Add>
int shape_terms(Bits pieces, Add& add) {
  const int centre = centre_of_mass(pieces);
  const int surplus = surplus_distance(pieces, centre);
  const int straight = count(pieces & east(pieces)) + count(pieces & north(pieces));
  const int diagonal = count(pieces & north(east(pieces))) + count(pieces & north(west(pieces)));

  add(kConcentration, surplus);
  add(kCompactness, 64 / (4 + surplus));
  add(kQuads, solid_quads(pieces & kWithin[centre][2]));
  add(kBoundingBox, bounding_box(pieces));
  add(kNeighbours, 16 * (straight + diagonal) / count(pieces));
  add(kStraightLinks, straight);
  add(kCentreOfMass, ring_of(centre));
  for (int i = 0; i < kSquareClasses; ++i) add(kSquare + i, count(pieces & kSquareClass[i]));
  return group_terms(pieces, add);
}

}  // namespace spar::loa
