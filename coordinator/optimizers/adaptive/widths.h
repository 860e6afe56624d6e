// How wide to probe. Wider probes see more through the noise, until they play so badly that their
// games say little about the centre.
#pragma once

#include <span>

#include "coordinator/optimizers/adaptive/estimator.h"
#include "coordinator/optimizers/adaptive/round_plan.h"

namespace spar {

// No probe is wider, unless it must be to reach the next whole number.
inline constexpr double kWidestProbe = 0.21;

class Widths {
 public:
  explicit Widths(std::span<const Parameter> parameters);

  [[nodiscard]] Values first(const Values& curvature) const;
  // For the round after `last`, whose centre has already moved, in a tune of so many `pairs`.
  // `tried` are the latest widths whose results are in.
  [[nodiscard]] Values next(const RoundPlan& last, const Values& tried, const Slopes& slopes,
                            const StrengthModel& model, double pairs) const;

 private:
  [[nodiscard]] Values affordable(const Values& curvature) const;
  [[nodiscard]] Values affordable_at_bounds(const Values& centre, const Slopes& slopes) const;

  Box box_;
  Values cost_;  // The Elo that each parameter's offset may take off a probe.
};

}  // namespace spar
