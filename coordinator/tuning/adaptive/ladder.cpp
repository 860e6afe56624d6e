#include "coordinator/tuning/adaptive/ladder.h"

#include <cmath>
#include <utility>

#include "coordinator/tuning/adaptive/pooling.h"
#include "coordinator/tuning/adaptive/slopes.h"

namespace spar {

double Ladder::width(std::int64_t pair) {
  constexpr int kRungs = 10;
  return std::ldexp(0.25, -static_cast<int>(pair % kRungs));
}

Ladder::Ladder(Eigen::Index parameters, Eigen::ArrayXd curvatures)
    : curvatures_(std::move(curvatures)),
      costs_(curvatures_ * static_cast<double>(parameters) / 2) {
  // A faint guess, for when no rung loses: moving everything by a fifth of its range costs 200 Elo.
  constexpr double kGuess = 200 / (0.2 * 0.2);
  constexpr double kDoubt = 4;
  log_chances_ = -((costs_ / kGuess).log() / kDoubt).square() / 2;
}

void Ladder::learn(std::int64_t pair, int lead) {
  // Some games go against any odds, as when the opening decides them.
  constexpr double kUpsets = 0.03;
  const Eigen::ArrayXd logits = (costs_ * std::pow(width(pair), 2) / kEloPerLogit).min(50);
  const Eigen::ArrayXd score = kUpsets + ((1 - (2 * kUpsets)) / (1 + logits.exp()));
  log_chances_ += ((1 + (lead / 2.0)) * score.log()) + ((1 - (lead / 2.0)) * (1 - score).log());
}

double Ladder::typical_curvature() const {
  return std::exp((chances_of(log_chances_) * curvatures_.log()).sum());
}

}  // namespace spar
