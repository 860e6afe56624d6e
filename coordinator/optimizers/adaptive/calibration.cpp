#include "coordinator/optimizers/adaptive/calibration.h"

#include <cmath>

#include "coordinator/optimizers/adaptive/pooling.h"
#include "coordinator/stats/pairs.h"

namespace spar {

double Calibration::width(std::int64_t pair) {
  constexpr int kWidths = 10;
  return std::ldexp(0.25, -static_cast<int>(pair % kWidths));
}

Calibration::Calibration(Eigen::Index parameters, Eigen::ArrayXd curvatures)
    : curvatures_(std::move(curvatures)),
      costs_(curvatures_ * static_cast<double>(parameters) / 2) {
  // A weak prior, for when no width loses: moving everything by a fifth of its range costs 200 Elo.
  constexpr double kGuess = 200 / (0.2 * 0.2);
  constexpr double kPriorDeviation = 4;
  log_chances_ = -((costs_ / kGuess).log() / kPriorDeviation).square() / 2;
}

void Calibration::learn(std::int64_t pair, int lead) {
  // Some games go against any odds, as when the opening decides them.
  constexpr double kUpsets = 0.03;
  const Eigen::ArrayXd logits = (costs_ * std::pow(width(pair), 2) / kEloPerLogit).min(50);
  const Eigen::ArrayXd score = kUpsets + ((1 - (2 * kUpsets)) / (1 + logits.exp()));
  log_chances_ += ((1 + (lead / 2.0)) * score.log()) + ((1 - (lead / 2.0)) * (1 - score).log());
}

double Calibration::typical_curvature() const {
  return std::exp((chances_of(log_chances_) * curvatures_.log()).sum());
}

}  // namespace spar
