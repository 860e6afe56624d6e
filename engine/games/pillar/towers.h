#pragma once

#include <array>
#include <cstdint>

#include "engine/base/random.h"
#include "engine/rules/squares.h"

namespace spar::pillar {

// Up to 32 pieces of a byte each, stacked on squares. Each keeps its slot and names the one below
// it, so a move changes three links, and the hash by the pieces that it lifts.
class Towers {
 public:
  static constexpr int kMostPieces = 32;

  // The pieces of one tower from its top down, for a range-based for. It is its own iterator.
  class Descent {
   public:
    Descent(const Towers& towers, int slot) : towers_(&towers), slot_(slot) {}

    [[nodiscard]] Descent begin() const { return *this; }
    [[nodiscard]] Descent end() const { return {*towers_, kFloor}; }
    std::uint8_t operator*() const { return towers_->pieces_[slot_]; }
    void operator++() { slot_ = towers_->below_[slot_]; }
    bool operator==(const Descent& other) const { return slot_ == other.slot_; }

   private:
    const Towers* towers_;
    int slot_;
  };

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int height(int square) const { return levels_[tops_[square]]; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  // Depth 0 is the top. Below the bottom is a 0.
  [[nodiscard]] std::uint8_t at(int square, int depth = 0) const {
    int slot = tops_[square];
    for (; depth > 0; --depth) slot = below_[slot];
    return pieces_[slot];
  }
  [[nodiscard]] Descent under_top(int square) const { return {*this, below_[tops_[square]]}; }

  void set_top(int square, std::uint8_t piece) {
    const int slot = tops_[square];
    hash_ ^= key(square, slot);
    pieces_[slot] = piece;
    hash_ ^= key(square, slot);
  }

  // Puts a new piece on a tower. There must be fewer than kMostPieces.
  void add(int square, std::uint8_t piece) {
    const std::uint8_t slot = ++size_;
    pieces_[slot] = piece;
    below_[slot] = tops_[square];
    levels_[slot] = static_cast<std::uint8_t>(height(square) + 1);
    tops_[square] = slot;
    hash_ ^= key(square, slot);
  }

  // The top `count` pieces of one tower go on top of another.
  void move_onto(int from, int count, int to) {
    const std::uint8_t top = tops_[from];
    const int floor = height(to);
    std::uint64_t change = 0;
    int slot = top;
    for (;; slot = below_[slot]) {
      change ^= key(from, slot);
      levels_[slot] = static_cast<std::uint8_t>(floor + count);
      change ^= key(to, slot);
      if (--count == 0) break;
    }
    tops_[from] = below_[slot];
    below_[slot] = tops_[to];
    tops_[to] = top;
    hash_ ^= change;
  }

 private:
  // The slot under every tower, at level 0.
  static constexpr int kFloor = 0;

  using BySlot = std::array<std::uint8_t, kMostPieces + 1>;

  [[nodiscard]] std::uint64_t key(int square, int slot) const {
    return scramble((square << 16) + (levels_[slot] << 8) + pieces_[slot]);
  }

  std::array<std::uint8_t, kSquares> tops_{};
  BySlot pieces_{};
  BySlot below_{};
  BySlot levels_{};
  std::uint8_t size_ = 0;
  std::uint64_t hash_ = 0;
};

}  // namespace spar::pillar
