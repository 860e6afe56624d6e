#pragma once

#include <cstdint>
#include <unordered_map>

namespace spar {

// The share of a stream of hashes that have occurred before, in bounded memory. It is exact up to
// `capacity` distinct ones. From then on it follows only those in a shrinking part of all hashes:
// Wegman's adaptive sampling.
class RepeatShare {
 public:
  explicit RepeatShare(std::size_t capacity = 1 << 18) : capacity_(capacity) {}

  void add(std::uint64_t hash);
  [[nodiscard]] double share() const;

 private:
  std::size_t capacity_;
  std::unordered_map<std::uint64_t, std::int64_t> occurrences_;
  int halvings_ = 0;  // A hash is followed if it has so many leading zeros.
  std::int64_t followed_ = 0;
  std::int64_t all_ = 0;
};

}  // namespace spar
