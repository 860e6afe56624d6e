#pragma once

#include <bit>
#include <cstdint>

#include "engine/rules/result.h"

namespace spar::bashni {

inline constexpr int kPiecesPerSide = 12;

// A piece is its side, plus kCrown for a king.
using Piece = std::uint64_t;
inline constexpr Piece kCrown = 2;
constexpr Side side_of(Piece piece) { return static_cast<Side>(piece & 1); }
constexpr bool is_king(Piece piece) { return (piece & kCrown) != 0; }

// What stands on a square, in one word: two bits a piece from the top down, and then a single 1.
struct Tower {
  std::uint64_t word = 1;

  [[nodiscard]] bool empty() const { return word == 1; }
  [[nodiscard]] int height() const { return static_cast<int>(std::bit_width(word)) / 2; }
  // Depth 0 is the top.
  [[nodiscard]] Piece at(int depth = 0) const { return (word >> (2 * depth)) & 3; }

  // Sets of its pieces, in which each has the lower of its two bits.
  [[nodiscard]] std::uint64_t pieces() const { return (floor() - 1) / 3; }
  [[nodiscard]] std::uint64_t kings() const { return (word >> 1) & pieces(); }
  [[nodiscard]] std::uint64_t prisoners() const { return (word ^ -(word & 1)) & pieces(); }

  void crown() { word |= kCrown; }
  void add_below(Piece piece) { word += (3 + piece) * floor(); }
  Piece take_top() {
    const Piece top = at();
    word >>= 2;
    return top;
  }

 private:
  [[nodiscard]] std::uint64_t floor() const {
    return std::uint64_t{1} << (std::bit_width(word) - 1);
  }
};

}  // namespace spar::bashni
