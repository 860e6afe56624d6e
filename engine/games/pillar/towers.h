#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "engine/base/random.h"
#include "engine/rules/squares.h"

namespace spar::pillar {

// Up to 32 pieces of a byte each, stacked on squares. However they are stacked, they fill four
// words: tower after tower in the order of the squares, each from its bottom. So a position has one
// form, which is cheap to copy and hash, and a move rotates some bytes.
class Towers {
 public:
  static constexpr int kMostPieces = 32;

  [[nodiscard]] int size() const { return ends_.back(); }
  [[nodiscard]] int height(int square) const { return ends_[square] - start(square); }

  // Depth 0 is the top.
  [[nodiscard]] std::uint8_t at(int square, int depth = 0) const {
    return pieces_[ends_[square] - 1 - depth];
  }
  void set_top(int square, std::uint8_t piece) { pieces_[ends_[square] - 1] = piece; }

  // Puts a new piece under a tower. There must be fewer than kMostPieces.
  void add_below(int square, std::uint8_t piece) {
    pieces_[size()] = piece;
    rotate(start(square), size(), size() + 1);
    resize(square, 1);
  }

  // The top `count` pieces of one tower go on top of another.
  void move_onto(int from, int count, int to) {
    const int end = ends_[from];
    if (to > from) {
      rotate(end - count, end, ends_[to]);
    } else {
      rotate(ends_[to], end - count, end);
    }
    resize(from, -count);
    resize(to, count);
  }

  [[nodiscard]] std::uint64_t hash() const {
    return hash_words(std::bit_cast<std::array<std::uint64_t, 12>>(*this));
  }

 private:
  [[nodiscard]] int start(int square) const { return square == 0 ? 0 : ends_[square - 1]; }

  void rotate(int first, int middle, int last) {
    const std::span all(pieces_);
    std::rotate(all.begin() + first, all.begin() + middle, all.begin() + last);
  }

  // In bytes throughout and without a branch, so that it is four vector additions.
  void resize(int square, int change) {
    const auto first = static_cast<std::int8_t>(square);
    const auto added = static_cast<std::uint8_t>(change);
    for (std::int8_t index = 0; std::uint8_t& end : ends_) {
      end = static_cast<std::uint8_t>(end + (index++ >= first ? added : 0));
    }
  }

  std::array<std::uint8_t, kMostPieces> pieces_{};
  std::array<std::uint8_t, kSquares> ends_{};  // Where each square's tower ends in pieces_.
};

}  // namespace spar::pillar
