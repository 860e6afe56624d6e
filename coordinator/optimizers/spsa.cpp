#include "coordinator/optimizers/spsa.h"

#include <algorithm>

namespace spar {

Spsa::Spsa(const BlackBoxProblem& problem)
    : box_(problem.parameters),
      pairs_(static_cast<double>(problem.pairs)),
      window_(problem.window),
      seed_(problem.seed),
      c_end_(box_.start.size()),
      a_end_(box_.start.size()),
      history_{box_.start} {
  Eigen::Index i = 0;
  for (const Parameter& parameter : problem.parameters) {
    const double c_end = parameter.c_end.value_or((parameter.max - parameter.min) / 20);
    c_end_[i] = c_end;
    a_end_[i++] = parameter.r_end.value_or(0.002) * c_end * c_end;
  }
}

Probe Spsa::probe(std::int64_t pair) const {
  const std::int64_t known = std::max<std::int64_t>(pair + 1 - window_, 0);
  const Values& centre = history_.at(history_.size() - 1 - (learnt_ - known));
  const Values offset = offsets(pair);
  const std::uint64_t seed = derive(seed_, pair);
  return {.plus = box_.playable(centre + offset, Random(derive(seed, 0))),
          .minus = box_.playable(centre - offset, Random(derive(seed, 1)))};
}

void Spsa::learn(int lead) {
  constexpr double kStepDecay = 0.602;
  const double delay = 0.1 * pairs_;
  const double gain =
      std::pow((delay + pairs_) / (delay + static_cast<double>(learnt_ + 1)), kStepDecay);
  history_.emplace_back((history_.back() + (gain * lead * a_end_ / offsets(learnt_)))
                            .max(box_.lowest)
                            .min(box_.highest));
  ++learnt_;
  if (std::ssize(history_) > window_) history_.pop_front();
}

Values Spsa::offsets(std::int64_t pair) const {
  constexpr double kProbeDecay = 0.101;
  const double width = std::pow(pairs_ / static_cast<double>(pair + 1), kProbeDecay);
  Random random(derive(seed_, pair));
  Values offset = random_signs(c_end_.size(), random);
  offset *= (width * c_end_).max(box_.unit / 2);
  return offset;
}

}  // namespace spar
