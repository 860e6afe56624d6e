#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>

namespace spar {

// Hands out the indexes of a move list, best first. Most nodes end after a few moves, so it selects
// instead of sorting, and index and merit share a word so that selecting vectorises.
template <std::size_t kCapacity>
class MoveQueue {  // NOLINT(*-member-init): keys are written before they are read.
 public:
  struct Pick {
    int index;
    int merit;
  };

  // Lower than any key.
  static constexpr int kNoKey = std::numeric_limits<int>::min();

  // It orders as the merit does, which must be under 2^19 in size.
  static int key_of(int index, int merit) { return (merit * kIndexes) + index; }

  void add(int merit) {
    keys_[size_] = key_of(size_, merit);
    ++size_;
  }
  // Gives a move more merit than it had when it was added.
  void promote(int key, int merit) { keys_[key & (kIndexes - 1)] = key + (merit * kIndexes); }

  // The same for a whole list, without a count in memory to wait for.
  template <class MeritOf>
  void fill(int size, const MeritOf& merit_of) {
    for (int index = 0; index < size; ++index) keys_[index] = key_of(index, merit_of(index));
    size_ = size;
  }

  // Nothing may be added after this.
  Pick take() {
    // Reading whole blocks spares a loop over the remainder, and its mispredicted end.
    if (taken_size_ == 0) std::fill_n(&keys_[size_], kBlock, kNoKey);
    int best = kNoKey;
    for (int i = 0, end = (size_ + kBlock - 1) & -kBlock; i < end; ++i)
      best = std::max(best, keys_[i]);
    const int index = best & (kIndexes - 1);
    keys_[index] = kNoKey;
    taken_[taken_size_++] = static_cast<std::int16_t>(index);
    return {.index = index, .merit = best >> std::countr_zero(unsigned{kIndexes})};
  }

  // The indexes handed out so far, in order.
  [[nodiscard]] std::span<const std::int16_t> taken() const {
    return std::span(taken_).first(taken_size_);
  }

 private:
  static constexpr int kIndexes = static_cast<int>(std::bit_ceil(kCapacity));
  static constexpr int kBlock = 8;
  static_assert(kIndexes <= 1 << 12);

  std::array<int, kCapacity + kBlock> keys_;
  std::array<std::int16_t, kCapacity> taken_;
  int size_ = 0;
  int taken_size_ = 0;
};

}  // namespace spar
