#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/rules/squares.h"

namespace spar::loa {

// The bits of a rank, each in a byte of its own.
inline constexpr auto kByteForBit = [] {
  std::array<Bits, 256> words{};
  for (Bits rank = 0; rank < words.size(); ++rank) {
    std::array<std::uint8_t, 8> bytes{};
    for (const int file : SquaresOf(rank)) bytes[file] = 1;
    words[rank] = std::bit_cast<Bits>(bytes);
  }
  return words;
}();

// A byte for each square, added up a rank at a time. No sum may pass 255.
class SquareValues {
 public:
  constexpr std::uint8_t& operator[](int square) { return bytes_[square]; }
  constexpr int operator[](int square) const { return bytes_[square]; }

  void add(const SquareValues& other) {
    for (int rank = 0; rank < 8; ++rank) add_to_rank(rank, other.word_of(rank));
  }

  void add(Bits squares, Bits value) {
    for (int rank = 0; rank < 8; ++rank)
      add_to_rank(rank, kByteForBit[(squares >> (8 * rank)) & kRank1] * value);
  }

 private:
  [[nodiscard]] Bits word_of(int rank) const {
    Bits word = 0;
    std::memcpy(&word, &bytes_[square_at(0, rank)], sizeof word);
    return word;
  }

  void add_to_rank(int rank, Bits word) {
    word += word_of(rank);
    std::memcpy(&bytes_[square_at(0, rank)], &word, sizeof word);
  }

  std::array<std::uint8_t, kSquares> bytes_{};
};

}  // namespace spar::loa
