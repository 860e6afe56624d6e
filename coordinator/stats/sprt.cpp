#include "coordinator/stats/sprt.h"

#include <cmath>

#include <Eigen/Core>

namespace spar {
namespace {

// A number for each of the five scores of a pair.
using Pentanomial = Eigen::Array<double, 5, 1>;

Pentanomial scores() { return Pentanomial::LinSpaced(0, 1); }

// Of the distributions under which `f` has mean zero, the one that makes the observed `shares`
// likeliest. It is shares / (1 + L f), where L is the root of a function that falls from +infinity
// to -infinity between two poles. Newton's method finds it, and bisection keeps it between them.
Pentanomial likeliest(const Pentanomial& shares, const Pentanomial& f) {
  constexpr int kMostSteps = 200;
  double low = -1 / f.maxCoeff();
  double high = -1 / f.minCoeff();
  double multiplier = 0;
  for (int step = 0; step < kMostSteps; ++step) {
    const Pentanomial ratio = f / (1 + multiplier * f);
    const double excess = (shares * ratio).sum();
    (excess > 0 ? low : high) = multiplier;
    const double next = multiplier + (excess / (shares * ratio.square()).sum());
    if (std::abs(next - multiplier) <= 1e-15 * (1 + std::abs(multiplier))) break;
    multiplier = next > low && next < high ? next : (low + high) / 2;
  }
  return shares / (1 + multiplier * f);
}

Pentanomial under_logistic(const Pentanomial& shares, double elo) {
  return likeliest(shares, scores() - logistic_score(elo));
}

// The constraint depends on the distribution's own deviation, so this is a fixed-point iteration.
Pentanomial under_normalized(const Pentanomial& shares, double elo) {
  constexpr int kMostRounds = 50;
  const double t_value = std::numbers::sqrt2 * elo / kNormalizedEloScale;
  Pentanomial chances = Pentanomial::Constant(0.2);
  for (int round = 0; round < kMostRounds; ++round) {
    const Pentanomial offsets = scores() - (chances * scores()).sum();
    const double deviation = std::sqrt((chances * offsets.square()).sum());
    const Pentanomial f =
        scores() - 0.5 - t_value * deviation / 2 * (1 + (offsets / deviation).square());
    if (f.minCoeff() >= 0 || f.maxCoeff() <= 0) break;
    const Pentanomial before = chances;
    chances = likeliest(shares, f);
    if ((chances - before).abs().maxCoeff() < 1e-12) break;
  }
  return chances;
}

}  // namespace

double Sprt::lower() const { return std::log(beta / (1 - alpha)); }
double Sprt::upper() const { return std::log((1 - beta) / alpha); }

Verdict Sprt::verdict(double llr) const {
  if (llr >= upper()) return Verdict::kH1;
  return llr <= lower() ? Verdict::kH0 : Verdict::kUndecided;
}

double Sprt::score_at(double elo, double variance) const {
  return model == EloModel::kLogistic ? logistic_score(elo)
                                      : 0.5 + (elo * std::sqrt(2 * variance) / kNormalizedEloScale);
}

double llr(const Pairs& pairs, const Sprt& sprt, double design_effect) {
  if (total(pairs) == 0) return 0;
  // An empty cell would put a pole of the equation on its root.
  constexpr double kEmptyCell = 0.001;
  const Pentanomial counts =
      Eigen::Array<std::int64_t, 5, 1>::Map(pairs.data()).cast<double>().max(kEmptyCell);
  const Pentanomial shares = counts / counts.sum();
  const auto under = sprt.model == EloModel::kLogistic ? under_logistic : under_normalized;
  return (counts * (under(shares, sprt.elo1) / under(shares, sprt.elo0)).log()).sum() /
         design_effect;
}

}  // namespace spar
