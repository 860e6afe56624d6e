// Tuning from results alone, as pure arithmetic: it knows no players or games.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <Eigen/Core>

#include "coordinator/config/config.h"
#include "coordinator/tuning/finding.h"
#include "engine/interface.h"
#include "engine/random.h"

namespace spar {

// One for each parameter.
using Values = Eigen::ArrayXd;

// The two settings that play a pair.
struct Probe {
  Values plus;
  Values minus;
};

struct Climb {
  std::vector<Parameter> parameters;
  std::int64_t pairs = 0;
  std::int64_t window = 1;
  std::uint64_t seed = 0;
};

class Climber : public Interface {
 public:
  // For any of the `window` pairs that are next to be learnt from. It rests on the results up to
  // `window` pairs before it, however many more are in.
  [[nodiscard]] virtual Probe probe(std::int64_t pair) const = 0;
  // The next pair's result: the wins of `plus`, less its losses.
  virtual void learn(int lead) = 0;

  [[nodiscard]] virtual Values best() const = 0;
  [[nodiscard]] virtual std::vector<Finding> findings() const { return {}; }
};

// The values that parameters can take.
struct Box {
  explicit Box(std::span<const Parameter> parameters);

  // Within bounds, and with whole numbers rounded at random, which keeps their mean.
  [[nodiscard]] Values playable(Values values, Random random) const;

  Values start;
  Values min;
  Values max;
  Values unit;  // 1 for a whole number, and otherwise 0.
};

// Each is 1 or -1.
Values random_signs(Eigen::Index size, Random& random);

}  // namespace spar
