#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace spar {

// For each value, half the width of its 95% interval, where that is known.
using Intervals = std::vector<std::optional<double>>;

// A tuner's state: its weights once it had seen the run's first `games` games.
struct Step {
  std::int64_t games = 0;
  std::vector<double> weights;
  Intervals weights95;

  bool operator==(const Step&) const = default;
};

}  // namespace spar
