#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "engine/base/time.h"

namespace spar {

// Games a second of late: over ten seconds, or as much longer as takes in twenty games, up to ten
// minutes.
class RateMeter {
 public:
  // `games` is the count so far. It keeps each reading of that time.
  void note(std::int64_t games, Instant now);
  // Nothing until time has passed between two notes.
  [[nodiscard]] std::optional<double> rate() const;

 private:
  struct Reading {
    std::int64_t games = 0;
    Instant time;
  };

  std::deque<Reading> readings_;
};

}  // namespace spar
