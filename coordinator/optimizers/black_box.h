// Black-box optimization: tuning from game results alone. It is pure arithmetic, and knows no
// players or games.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <Eigen/Core>

#include "coordinator/model/finding.h"
#include "coordinator/model/parameter.h"
#include "engine/base/interface.h"
#include "engine/base/random.h"

namespace spar {

// One for each parameter.
using Values = Eigen::ArrayXd;

// The two settings that play a pair.
struct Probe {
  Values plus;
  Values minus;
};

struct BlackBoxProblem {
  std::vector<Parameter> parameters;
  std::int64_t pairs = 0;
  std::int64_t window = 1;
  std::uint64_t seed = 0;
};

class BlackBoxMethod : public Interface {
 public:
  // For any of the `window` pairs that are next to be learnt from. It rests on the results up to
  // `window` pairs before it, however many more are in.
  [[nodiscard]] virtual Probe probe(std::int64_t pair) const = 0;
  // The next pair's result: the wins of `plus`, less its losses.
  virtual void learn(int lead) = 0;

  [[nodiscard]] virtual Values best() const = 0;
  [[nodiscard]] virtual std::vector<Finding> findings() const { return {}; }
};

// The box constraints: the values that parameters can take.
struct Box {
  explicit Box(std::span<const Parameter> parameters);

  // Within bounds, and with stochastic rounding of integers, which keeps their mean.
  [[nodiscard]] Values playable(Values values, Random random) const;

  // How far a point is from each bound, with the range as 0 to 1.
  [[nodiscard]] Values room_below(const Values& point) const { return point - scaled(lowest); }
  [[nodiscard]] Values room_above(const Values& point) const { return scaled(highest) - point; }
  [[nodiscard]] Values scaled(const Values& values) const { return (values - min) / (max - min); }

  Values start;
  // The range, which sets the scale of probes and steps.
  Values min;
  Values max;
  // The bounds. They are the range, except that a weight with one bound given has no other.
  Values lowest;
  Values highest;
  Values unit;  // 1 for a whole number, and otherwise 0.
};

// Each is 1 or -1 (the Rademacher distribution).
Values random_signs(Eigen::Index size, Random& random);

}  // namespace spar
