#pragma once

#include <cstdint>
#include <string>

#include "engine/base/time.h"

namespace spar {

inline constexpr int kMaxDepth = 60;

// How long a player may think. Zero means no limit of that kind; the first one reached applies.
struct Limit {
  std::int64_t nodes = 0;
  int depth = 0;
  Duration movetime{};
  Duration clock{};      // For the whole game, or for each period.
  Duration increment{};  // Added to the clock before each move, the first included.
  int period = 0;        // After every so many moves, `clock` is added again.

  [[nodiscard]] bool has_clock() const { return clock + increment > Duration::zero(); }
  [[nodiscard]] bool is_set() const { return nodes > 0 || depth > 0 || timed(); }
  // Untimed games are the same wherever and whenever they are played.
  [[nodiscard]] bool timed() const { return has_clock() || movetime > Duration::zero(); }

  bool operator==(const Limit&) const = default;
};

// Where a player's clock stands.
struct Clock {
  Duration left{};
  int moves_to_go = 0;  // In this period; 0 if it is the whole game.

  static Clock at_start(const Limit& limit) {
    return {limit.clock + limit.increment, limit.period};
  }

  // The clock after a move that took `used`. It never falls below zero.
  [[nodiscard]] Clock after(Duration used, const Limit& limit) const;
};

// "10+0.1", or with a period "40/60+0", as other runners and PGN write it.
std::string clock_text(const Limit& limit);

// For people: "1000 nodes", "10+0.1".
std::string limit_text(const Limit& limit);

}  // namespace spar
