// A piece moves as far as there are pieces on its line. All moves are found at once, with no table
// or branch: each of the four axes is a lane of a vector, and pieces slide along it by one, two and
// four squares, as the binary digits of their line's count say.
#pragma once

#include <array>
#include <cstddef>

#include "engine/rules/squares.h"

namespace spar::loa {

inline constexpr int kAxes = 4;

// A set of squares for each of rank, file, diagonal and anti-diagonal. How a bare vector is passed
// depends on the instruction set, so between functions it goes by reference or in a larger struct.
//
// It asks for no more alignment than `new` gives anyway. Boards and engines hold it, are made anew
// for each game, and glibc's aligned allocation would leave the heap full of holes.
using Axes [[gnu::vector_size(kAxes * sizeof(Bits)), gnu::aligned(alignof(std::max_align_t))]] =
    Bits;

// From a square to the next one up each axis.
inline constexpr std::array<int, kAxes> kStep = {1, 8, 9, 7};

// The four lines through each square.
inline constexpr auto kLines = [] {
  std::array<std::array<Bits, kAxes>, kSquares> lines{};
  for (int from = 0; from < kSquares; ++from) {
    for (int to = 0; to < kSquares; ++to) {
      const int files = file_of(to) - file_of(from);
      const int ranks = rank_of(to) - rank_of(from);
      const std::array on_axis = {ranks == 0, files == 0, files == ranks, files == -ranks};
      for (int axis = 0; axis < kAxes; ++axis) lines[from][axis] |= on_axis[axis] ? bit(to) : 0;
    }
  }
  return lines;
}();

// For each axis, the squares whose line has that digit in its count of pieces. A full line counts
// as 0, which does no harm: its pieces cannot move along it.
struct LineCounts {
  Axes ones{};
  Axes twos{};
  Axes fours{};

  // Counts one more on the lines through `square`, if `enabled` is all ones.
  void add(int square, Bits enabled = ~Bits{0}) {
    const Axes lines = __builtin_bit_cast(Axes, kLines[square]) & enabled;
    fours ^= lines & ones & twos;
    twos ^= lines & ones;
    ones ^= lines;
  }

  void remove(int square) {
    const Axes lines = __builtin_bit_cast(Axes, kLines[square]);
    ones ^= lines;
    twos ^= lines & ones;
    fours ^= lines & ones & twos;
  }
};

// A set of squares for each of the eight directions. It lives only on the stack.
struct alignas(sizeof(Axes)) Rays {
  Axes up{};
  Axes down{};

  static Rays of(Bits squares) { return {.up = Axes{} | squares, .down = Axes{} | squares}; }

  [[nodiscard]] Rays operator&(Bits squares) const { return {up & squares, down & squares}; }

  // The squares that are in any direction's set.
  [[nodiscard]] Bits any() const {
    const Axes both = up | down;
    const auto halves =
        __builtin_shufflevector(both, both, 0, 1) | __builtin_shufflevector(both, both, 2, 3);
    return halves[0] | halves[1];
  }

  [[nodiscard]] int size() const {
    int size = 0;
    for (int axis = 0; axis < kAxes; ++axis) size += count(up[axis]) + count(down[axis]);
    return size;
  }
};

// Where one side's pieces can slide. They may pass over anything but an enemy.
class Paths {
 public:
  Paths(const LineCounts& counts, Bits enemy) : counts_(&counts) {
    // The squares that can be left for the next, then for the next two, and for the next four.
    const Rays one = kInside & ~enemy;
    const Rays two = {one.up & (one.up >> kSteps), one.down & (one.down << kSteps)};
    const Rays four = {two.up & (two.up >> (2 * kSteps)), two.down & (two.down << (2 * kSteps))};
    one_ = {one.up & counts.ones, one.down & counts.ones};
    two_ = {two.up & counts.twos, two.down & counts.twos};
    four_ = {four.up & counts.fours, four.down & counts.fours};
  }

  // Where the `pieces` would land, be it on one of their own side.
  [[nodiscard]] Rays targets_of(Bits pieces) const {
    Rays rays = Rays::of(pieces);
    each_stage([&](const Axes& digit, const Rays& open, const Axes& step) {
      rays.up = (rays.up & ~digit) | ((rays.up & open.up) << step);
      rays.down = (rays.down & ~digit) | ((rays.down & open.down) >> step);
    });
    return rays;
  }

  // The squares from which a piece would land on `targets`. Only occupied ones are meaningful.
  [[nodiscard]] Rays sources_of(Bits targets) const {
    Rays rays = Rays::of(targets);
    each_stage([&](const Axes& digit, const Rays& open, const Axes& step) {
      rays.up = (rays.up & ~digit) | ((rays.up >> step) & open.up);
      rays.down = (rays.down & ~digit) | ((rays.down << step) & open.down);
    });
    return rays;
  }

 private:
  static constexpr Axes kSteps = {kStep[0], kStep[1], kStep[2], kStep[3]};
  // The squares from which a step stays on the board.
  static constexpr Rays kInside = {
      .up = Axes{~kFileH, ~kRank8, ~(kFileH | kRank8), ~(kFileA | kRank8)},
      .down = Axes{~kFileA, ~kRank1, ~(kFileA | kRank1), ~(kFileH | kRank1)}};

  template <class Stage>
  void each_stage(const Stage& stage) const {
    stage(counts_->ones, one_, kSteps);
    stage(counts_->twos, two_, 2 * kSteps);
    stage(counts_->fours, four_, 4 * kSteps);
  }

  const LineCounts* counts_;
  // Those with the digit in their count, and the way clear for as many squares.
  Rays one_;
  Rays two_;
  Rays four_;
};

}  // namespace spar::loa
