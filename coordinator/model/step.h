#pragma once

#include <cstdint>
#include <functional>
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
  double score_scale = 0;  // An external engine's score for odds of e to 1.

  bool operator==(const Step&) const = default;
};

// Computes a step. It shares nothing with its run, so any thread may call it.
using StepJob = std::function<Step()>;

}  // namespace spar
