#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace spar {

// The hashes of the positions on the way to the present one, for finding repetitions. Equal
// 64-bit hashes count as equal positions: that errs once in 10^13 games of a thousand plies.
class History {
 public:
  // Becomes a copy of `past`, with room to push `more` without allocating.
  void assign(const History& past, int more) {
    hashes_.reserve(past.hashes_.size() + static_cast<std::size_t>(more));
    hashes_.assign(past.hashes_.begin(), past.hashes_.end());
    filter_ = past.filter_;
  }

  void push(std::uint64_t hash) {
    hashes_.push_back(hash);
    ++filter_[hash % kBuckets];
  }

  void pop() {
    --filter_[hashes_.back() % kBuckets];
    hashes_.pop_back();
  }

  [[nodiscard]] int size() const { return static_cast<int>(hashes_.size()); }

  // How often `hash` occurs at ply `from` or later.
  [[nodiscard]] int occurrences(std::uint64_t hash, int from = 0) const {
    if (filter_[hash % kBuckets] == 0) return 0;
    return static_cast<int>(std::ranges::count(std::span(hashes_).subspan(from), hash));
  }

 private:
  static constexpr std::size_t kBuckets = 2048;

  std::vector<std::uint64_t> hashes_;
  // Counts hashes by their low bits, so that nearly all new positions need no scan.
  std::array<std::uint16_t, kBuckets> filter_{};
};

}  // namespace spar
