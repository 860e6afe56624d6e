#pragma once

#include <cstdint>

#include "engine/rules/move_list.h"
#include "engine/rules/squares.h"

namespace spar::bashni {

// A move in one word. Six bits each hold the square that it ends on and the one that it leaves, and
// four its number of jumps. Each of those, at most twelve, has four more: the file that it lands
// on, and which diagonal it takes. The pass goes from a1 to a1.
struct Move {
  std::uint64_t code;

  static constexpr Move between(int from, int to) {
    return {static_cast<std::uint64_t>((kSquares * from) + to)};
  }
  [[nodiscard]] constexpr int slot() const { return static_cast<int>(code & 0xfff); }
  [[nodiscard]] constexpr int from() const { return slot() / kSquares; }
  [[nodiscard]] constexpr int to() const { return slot() % kSquares; }
  [[nodiscard]] constexpr int jumps() const { return static_cast<int>((code >> 12) & 15); }

  [[nodiscard]] constexpr Move then_jump(int square) const {
    const bool rises = (square > to()) == (file_of(square) > file_of(to()));
    const std::uint64_t jump = file_of(square) + (rises ? 8 : 0);
    return {code - to() + square + (1 << 12) + (jump << (16 + (4 * jumps())))};
  }

  // Calls `visit(from, to)` for each jump.
  template <class Visit>
  constexpr void for_each_jump(const Visit& visit) const {
    std::uint64_t rest = code >> 16;
    for (int left = jumps(), square = from(); left > 0; --left, rest >>= 4) {
      const int files = static_cast<int>(rest & 7) - file_of(square);
      const int landing = square + (files * ((rest & 8) != 0 ? 9 : -7));
      visit(square, landing);
      square = landing;
    }
  }

  bool operator==(const Move&) const = default;
};

// There are at most 12 * 13 quiet moves. Capture paths have no useful bound, so adding one checks.
using Moves = MoveList<Move, 2048>;

}  // namespace spar::bashni
