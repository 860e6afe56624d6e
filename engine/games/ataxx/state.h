#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/move_list.h"
#include "engine/rules/result.h"
#include "engine/rules/squares.h"

namespace spar::ataxx {

// The board is a1 to g7 of the usual 8x8 bits.
inline constexpr int kSize = 7;
inline constexpr Bits kBoard = ~(kFileH | kRank8);

// The squares a king's step from some square of the set, and those within two.
constexpr Bits within_one(Bits set) { return neighbours(set) & kBoard; }
constexpr Bits within_two(Bits set) { return within_one(within_one(set)); }

// Where a stone on `from` may jump.
constexpr Bits jumps_from(int from) {
  return within_two(bit(from)) & ~within_one(bit(from)) & ~bit(from);
}

// Move{} is the pass.
struct Move {
  static constexpr int kNowhere = 63;  // What a single move comes from.

  std::uint8_t from;
  std::uint8_t to;

  static constexpr Move of(int from, int to) {
    return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)};
  }
  [[nodiscard]] bool is_single() const { return from == kNowhere; }
  [[nodiscard]] int slot() const { return (kSquares * from) + to; }
  bool operator==(const Move&) const = default;
};

// There are 48 squares to fill, and 240 pairs of squares that are a jump apart.
using Moves = MoveList<Move, 48 + 240>;

struct State {
  std::array<Bits, 2> sides{};
  Bits gaps = 0;
  int quiet_plies = 0;  // Since the last single move.
  int move_number = 1;
  Side mover = kFirst;

  [[nodiscard]] Bits stones() const { return sides[kFirst] | sides[kSecond]; }
  [[nodiscard]] Bits empty() const { return kBoard & ~stones() & ~gaps; }
};

}  // namespace spar::ataxx
