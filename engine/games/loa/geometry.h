// Regions of the board, and where a side's pieces stand as a whole.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/games/loa/state.h"
#include "engine/games/loa/weights.h"
#include "engine/rules/squares.h"

namespace spar::loa {

// The mirror image of a square in the triangle a1, d1, d4.
constexpr int fold(int square) {
  const int file = from_edge(file_of(square));
  const int rank = from_edge(rank_of(square));
  return square_at(std::max(file, rank), std::min(file, rank));
}

// The squares that the board's symmetries exchange, in the order of the square weights.
inline constexpr auto kSquareClass = [] {
  std::array<Bits, kSquareClasses> classes{};
  for (int square = 0; square < kSquares; ++square) {
    const int file = file_of(fold(square));
    classes[(file * (file + 1) / 2) + rank_of(fold(square))] |= bit(square);
  }
  return classes;
}();

inline constexpr auto kInverse = [] {
  std::array<int, (2 * kMostPieces) + 1> inverse{};
  for (int n = 1; n < std::ssize(inverse); ++n) inverse[n] = (65'536 / n) + 1;
  return inverse;
}();

// The quotient rounded down, by one multiplication. Exact for dividends up to 2,048.
constexpr int divide(int dividend, int divisor) { return (dividend * kInverse[divisor]) >> 16; }

// The centre of mass of some pieces, and their spread around it.
struct Mass {
  int centre = 0;  // The nearest square.
  int offset = 0;  // From the middle of the board: the squared distance, in half squares.
  int radius = 0;  // The root mean square distance from the centre, in 16ths of a square.

  static constexpr Mass of(Bits pieces) {
    const int n = count(pieces);
    const int files = sum_of_files(pieces);
    const int ranks = sum_of_ranks(pieces);
    // Both are sums over the pieces, in half squares from the middle.
    const int shift = squared((2 * files) - (7 * n)) + squared((2 * ranks) - (7 * n));
    int moment = 0;
    for (const Bits squares : kSquareClass)
      moment += count(pieces & squares) * offset_of(std::countr_zero(squares));
    return {.centre = square_at(mean(files, n), mean(ranks, n)),
            .offset = shift / (n * n),
            .radius = kRootOf16Times[4 * ((n * moment) - shift) / (n * n)]};
  }

 private:
  static constexpr int squared(int x) { return x * x; }
  static constexpr int offset_of(int square) {
    return squared((2 * file_of(square)) - 7) + squared((2 * rank_of(square)) - 7);
  }

  // Halves go towards the middle, so that mirror images agree, except on the middle line itself.
  static constexpr int mean(int sum, int n) {
    return divide((2 * sum) + n - (2 * sum > 7 * n ? 1 : 0), 2 * n);
  }

  // Pieces in opposite corners have the greatest variance, 24.5 squares squared.
  static constexpr auto kRootOf16Times = [] {
    std::array<std::uint8_t, (16 * 49 / 2) + 1> roots{};
    for (int x = 0, root = 0; x < std::ssize(roots); ++x) {
      while ((root + 1) * (root + 1) <= 16 * x) ++root;
      roots[x] = static_cast<std::uint8_t>(root);
    }
    return roots;
  }();
};

}  // namespace spar::loa
