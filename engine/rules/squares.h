// The 8x8 board as a set of bits: a1 is bit 0, h1 bit 7 and h8 bit 63.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace spar {

using Bits = std::uint64_t;

inline constexpr int kSquares = 64;
inline constexpr Bits kFileA = 0x0101010101010101;
inline constexpr Bits kFileH = kFileA << 7;
inline constexpr Bits kRank1 = 0xff;
inline constexpr Bits kRank8 = kRank1 << 56;
inline constexpr Bits kEdge = kFileA | kFileH | kRank1 | kRank8;
inline constexpr Bits kDark = 0xaa55aa55aa55aa55;
inline constexpr Bits kCentre = 0x00003c3c3c3c0000;  // At least two squares from every edge.

constexpr int square_at(int file, int rank) { return (8 * rank) + file; }
constexpr int file_of(int square) { return square & 7; }
constexpr int rank_of(int square) { return square >> 3; }
constexpr int from_edge(int coordinate) { return coordinate < 4 ? coordinate : 7 - coordinate; }
constexpr Bits bit(int square) { return Bits{1} << square; }
constexpr bool has(Bits set, int square) { return (set & bit(square)) != 0; }
constexpr int count(Bits set) { return std::popcount(set); }
constexpr Bits lowest(Bits set) { return set & -set; }

// The squares of a set, from the lowest, for a range-based for. It is its own iterator.
class SquaresOf {
 public:
  explicit constexpr SquaresOf(Bits set) : rest_(set) {}

  [[nodiscard]] constexpr SquaresOf begin() const { return *this; }
  static constexpr SquaresOf end() { return SquaresOf(0); }
  constexpr int operator*() const { return std::countr_zero(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  bool operator==(const SquaresOf&) const = default;

 private:
  Bits rest_;
};

// These sum coordinates a binary digit at a time: each mask holds the squares with that digit set.
constexpr int sum_of_files(Bits set) {
  return count(set & (kFileA * 0xaa)) + (2 * count(set & (kFileA * 0xcc))) +
         (4 * count(set & (kFileA * 0xf0)));
}
constexpr int sum_of_ranks(Bits set) {
  return count(set & 0xff00ff00ff00ff00) + (2 * count(set & 0xffff0000ffff0000)) +
         (4 * count(set >> 32));
}

constexpr Bits north(Bits set) { return set << 8; }
constexpr Bits south(Bits set) { return set >> 8; }
constexpr Bits east(Bits set) { return (set << 1) & ~kFileA; }
constexpr Bits west(Bits set) { return (set >> 1) & ~kFileH; }

// The squares a king's step away from some square of the set.
constexpr Bits neighbours(Bits set) {
  const Bits beside = east(set) | west(set);
  return beside | north(set | beside) | south(set | beside);
}

// kWithin[s][n]: the squares at most n king steps from s.
inline constexpr auto kWithin = [] {
  std::array<std::array<Bits, 8>, kSquares> within{};
  for (int square = 0; square < kSquares; ++square) {
    Bits reached = bit(square);
    for (Bits& area : within[square]) {
      area = reached;
      reached |= neighbours(reached);
    }
  }
  return within;
}();

constexpr Bits flip_ranks(Bits set) { return __builtin_bswap64(set); }

// Exchanges files and ranks.
constexpr Bits transpose(Bits set) {
  Bits image = 0;
  for (const int square : SquaresOf(set)) image |= bit(square_at(rank_of(square), file_of(square)));
  return image;
}

inline std::string square_text(int square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

// The file 'a' to 'h' or the rank '1' to '8'; empty for any other character.
constexpr Bits line_named(char c) {
  if (c >= 'a' && c <= 'h') return kFileA << (c - 'a');
  return c >= '1' && c <= '8' ? kRank1 << (8 * (c - '1')) : 0;
}

constexpr std::optional<int> parse_square(std::string_view text) {
  if (text.size() != 2 || text[0] < 'a' || text[0] > 'h' || text[1] < '1' || text[1] > '8') {
    return std::nullopt;
  }
  return square_at(text[0] - 'a', text[1] - '1');
}

}  // namespace spar
