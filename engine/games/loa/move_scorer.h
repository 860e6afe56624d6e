// Scores for move ordering: a value for the square left, and one for the
// square reached. The values are rounded from a fit to the engine's own choices, in which 20 points
// make a move e times as likely to be the best.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/games/loa/shape.h"
#include "engine/games/loa/square_values.h"
#include "engine/games/loa/state.h"
#include "engine/rules/squares.h"

namespace spar::loa {

// For each centre of mass, `value_at` the distance from it, which is in quarters of a square.
template <class ValueAt>
constexpr auto around_centres(const ValueAt& value_at) {
  std::array<std::array<int, 8>, 8> by_offset{};
  for (int files = 0; files < 8; ++files) {
    for (int ranks = 0, root = 0; ranks < 8; ++ranks) {
      while (root * (root + 1) < 16 * ((files * files) + (ranks * ranks))) ++root;
      by_offset[files][ranks] = value_at(root);
    }
  }
  const auto apart = [](int a, int b) { return a > b ? a - b : b - a; };
  std::array<SquareValues, kSquares> tables{};
  for (int centre = 0; centre < kSquares; ++centre) {
    for (int square = 0; square < kSquares; ++square) {
      tables[centre][square] = static_cast<std::uint8_t>(by_offset[apart(
          file_of(square), file_of(centre))][apart(rank_of(square), rank_of(centre))]);
    }
  }
  return tables;
}

class MoveScorer {
 public:
  // `defended` are the enemy's pieces. `finish` connects the mover's, unless it is the pass.
  MoveScorer(const Shape& own, const Shape& enemy, Bits defended, Move finish)
      : from_(kLeaving[own.centre]), to_(kComingHome[own.centre]) {
    const Bits walls = enemy.walls.front | enemy.walls.left | enemy.walls.right;
    from_.add(~walls, 16);
    to_.add(walls, 18);
    to_.add(kClosingIn[enemy.centre]);
    to_.add(enemy.pieces & ~kEdge, 27);
    to_.add(enemy.pieces & ~defended, 13);
    to_.add(enemy.by_far, 8);
    if (enemy.gaps != 0) to_.add(enemy.gaps, 30);
    if (finish != kPass) from_[finish.from()] = to_[finish.to()] = 255;
  }

  int operator()(Move move) const {
    constexpr int kOrdinary = 150;
    return 128 * (from_[move.from()] + to_[move.to()] - kOrdinary);
  }

 private:
  static constexpr auto kLeaving =
      around_centres([](int quarters) { return (5 * quarters) + (quarters <= 6 ? 10 : 0); });
  static constexpr auto kComingHome = around_centres([](int quarters) {
    return std::max(70 - (9 * quarters / 4), 0) + (quarters <= 11 ? 12 : 0);
  });
  static constexpr auto kClosingIn =
      around_centres([](int quarters) { return std::max(48 - (13 * quarters / 8), 0); });

  SquareValues from_;
  SquareValues to_;
};

}  // namespace spar::loa
