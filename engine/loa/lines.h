// Every move of Lines of Action runs along one of 46 ranks, files and diagonals, and depends on
// that line alone. So a position keeps the contents of each line as a base-3 number, its pattern,
// and tables give the moves of every pattern. A move changes seven patterns, and updates both
// sides' mobility on the way.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/game/result.h"
#include "engine/game/squares.h"

namespace spar::loa {

// A move is 64 * from + to. The pass goes from a1 to a1.
struct Move {
  std::uint16_t code;

  static constexpr Move between(int from, int to) {
    return {static_cast<std::uint16_t>((kSquares * from) + to)};
  }
  [[nodiscard]] constexpr int from() const { return code / kSquares; }
  [[nodiscard]] constexpr int to() const { return code % kSquares; }
  bool operator==(const Move&) const = default;
};

inline constexpr Move kPass{0};

// Counts of both sides' moves, a byte each, so that one addition updates all eight.
struct Mobility {
  enum Kind : std::uint8_t { kAll, kCaptures, kToEdge, kAlongEdge, kKinds };

  std::uint64_t bytes = 0;

  static constexpr int shift(Side side, Kind kind) { return 8 * ((kKinds * int{side}) + kind); }
  [[nodiscard]] constexpr int of(Side side, Kind kind) const {
    return static_cast<int>((bytes >> shift(side, kind)) & 0xff);
  }
  bool operator==(const Mobility&) const = default;
};

constexpr int power_of_3(int exponent) { return exponent == 0 ? 1 : 3 * power_of_3(exponent - 1); }

// Patterns are numbered by kind of line: those of length 1 to 8, then the four edges.
constexpr int empty_pattern(int length) { return (power_of_3(length) - 3) / 2; }
inline constexpr int kEmptyEdgePattern = empty_pattern(9);
inline constexpr int kPatterns = kEmptyEdgePattern + power_of_3(8);

// In a pattern an empty square is 0.
constexpr int digit_of(Side side) { return 1 + side; }

// The squares origin, origin + step, and so on.
struct Line {
  int origin;
  int step;
  int length;
  int empty_pattern;
};

inline constexpr int kLineCount = 46;

inline constexpr auto kLines = [] {
  std::array<Line, kLineCount> lines{};
  int size = 0;
  const auto add = [&](int file, int rank, int step, int length, bool edge = false) {
    lines[size++] = {.origin = square_at(file, rank),
                     .step = step,
                     .length = length,
                     .empty_pattern = edge ? kEmptyEdgePattern : empty_pattern(length)};
  };
  for (int i = 0; i < 8; ++i) {
    add(0, i, 1, 8, i == 0 || i == 7);
    add(i, 0, 8, 8, i == 0 || i == 7);
    add(i, 0, 9, 8 - i);
    add(i, 0, 7, i + 1);
    if (i > 0) add(0, i, 9, 8 - i);
    if (i > 0) add(7, i, 7, 8 - i);
  }
  return lines;
}();

// A line through a square, and the place value of that square in the line's pattern.
struct Crossing {
  std::uint16_t line;
  std::uint16_t place;
};

inline constexpr auto kCrossings = [] {
  std::array<std::array<Crossing, 4>, kSquares> crossings{};
  std::array<int, kSquares> found{};
  for (int line = 0; line < kLineCount; ++line) {
    for (int i = 0; i < kLines[line].length; ++i) {
      const int square = kLines[line].origin + (i * kLines[line].step);
      crossings[square][found[square]++] = {.line = static_cast<std::uint16_t>(line),
                                            .place = static_cast<std::uint16_t>(power_of_3(i))};
    }
  }
  return crossings;
}();

// One side's moves on one line, as codes with places on the line for squares. Codes are linear in
// both squares, so one multiplication and one addition turn all the lanes into real moves.
struct alignas(16) LineMoves {
  static constexpr int kLanes = 8;

  // A line has at most five moves, which leaves the last lane for their number.
  std::array<std::uint16_t, kLanes> lanes{};

  [[nodiscard]] int size() const { return lanes.back(); }
  void push_back(Move move) { lanes[lanes.back()++] = move.code; }
};

struct PatternTables {
  // Patterns share a few hundred distinct lists, so they hold indexes into `lists`.
  using ListOfPattern = std::array<std::uint16_t, kPatterns>;

  PatternTables();

  std::array<Mobility, kPatterns> mobility{};
  std::array<ListOfPattern, 2> moves{};
  std::array<ListOfPattern, 2> captures{};
  std::vector<LineMoves> lists;
};

extern const PatternTables kPatternTables;

}  // namespace spar::loa
