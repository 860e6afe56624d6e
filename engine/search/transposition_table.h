#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace spar {

enum class Bound : std::uint8_t { kNone, kUpper, kLower, kExact };

// One slot for each position, and a new entry always replaces the old.
//
// Its size follows from the limit alone, so collisions are the same on every machine, and a short
// game does not pay for clearing megabytes. A stored move is only ever compared with generated
// ones, so a false match can cost a little strength but never plays an illegal move.
template <class Move>
class TranspositionTable {
 public:
  struct Entry {
    std::uint32_t check = 0;
    std::int16_t score = 0;
    std::int8_t depth = 0;
    Bound bound = Bound::kNone;
    Move move{};

    [[nodiscard]] bool cuts_off(int value, int alpha, int beta) const {
      return bound == Bound::kExact || (bound == Bound::kLower ? value >= beta : value <= alpha);
    }
  };

  explicit TranspositionTable(std::int64_t nodes_per_move)
      : entries_(std::bit_ceil(
            static_cast<std::size_t>(std::clamp(nodes_per_move, kFewestEntries, kMostEntries)))) {}

  [[nodiscard]] const Entry* find(std::uint64_t hash) const {
    const Entry& entry = entries_[slot(hash)];
    return entry.check == check(hash) && entry.bound != Bound::kNone ? &entry : nullptr;
  }

  void store(std::uint64_t hash, Move move, int score, int depth, Bound bound) {
    entries_[slot(hash)] = {.check = check(hash),
                            .score = static_cast<std::int16_t>(score),
                            .depth = static_cast<std::int8_t>(depth),
                            .bound = bound,
                            .move = move};
  }

 private:
  static constexpr std::int64_t kFewestEntries = 256;
  static constexpr std::int64_t kMostEntries = 1 << 21;

  static std::uint32_t check(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32); }
  [[nodiscard]] std::size_t slot(std::uint64_t hash) const { return hash & (entries_.size() - 1); }

  std::vector<Entry> entries_;
};

}  // namespace spar
