#include "coordinator/optimizers/adaptive/estimator.h"

#include <algorithm>

namespace spar {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;
using Eigen::MatrixXd;

// The share of the probes' width by which skew shifts an optimum: as a rule, and as it is taken to
// until the games say otherwise.
constexpr double kUsualShift = 0.06;
constexpr double kPriorShift = 0.2;

ArrayXXd outer(const ArrayXd& column, const ArrayXd& row) {
  return column.matrix() * row.matrix().transpose();
}

}  // namespace

Estimator::Estimator(Values start, Values unit)
    : start_(std::move(start)),
      unit_(std::move(unit)),
      curvatures_(0.1, 1e11, 0.25, 1),
      distances_(1e-9, 0.25, 0.5, 0.5) {}

void Estimator::expect_curvature(double typical) {
  constexpr double kPriorDeviation = 2;
  typical_curvature_prior_ = -((curvatures_.grid() / typical).log() / kPriorDeviation).square() / 2;
  model_.curvature = Values::Constant(start_.size(), typical);
}

const StrengthModel& Estimator::update(const Slopes& slopes, const Values& width) {
  fit_curvature(slopes, width);
  fit_skew(slopes, width);
  fit_optimum(slopes);
  return model_;
}

void Estimator::fit_curvature(const Slopes& slopes, const Values& width) {
  // Next to a bound, midpoint and spread vary together, and what skew may explain is set aside.
  const Slopes::Contrasts& sums = slopes.contrasts();
  const Values usual_skew = kUsualShift * model_.curvature / width;
  const Values to_skew =
      sums.midpoint_spread / (sums.spread_spread + (slopes.noise() / usual_skew.square()));
  const Values precision =
      (sums.midpoint_midpoint - (to_skew * sums.midpoint_spread)) / slopes.noise();
  const Values evidence = ((to_skew * sums.spread_slope) - sums.midpoint_slope) / slopes.noise();
  model_.seen_curvature = evidence / precision;
  model_.seen_curvature_variance = precision.inverse();

  const ArrayXd& grid = curvatures_.grid();
  const MatrixXd chances = curvatures_.posteriors(
      outer(evidence, grid) - outer(precision, grid.square() / 2), typical_curvature_prior_);
  model_.curvature = chances * grid.matrix();
  model_.curvature_variance =
      ((chances * grid.square().matrix()).array() - model_.curvature.square()).max(0);
}

// Skew is fitted as the shift that it gives an optimum, in widths.
void Estimator::fit_skew(const Slopes& slopes, const Values& width) {
  const Slopes::Contrasts& sums = slopes.contrasts();
  const Values skew_per_shift = model_.curvature / width;
  const Values shift = (sums.spread_slope + (sums.midpoint_spread * model_.curvature)) /
                       sums.spread_spread / skew_per_shift;
  const Values error = slopes.noise() / sums.spread_spread / skew_per_shift.square();
  const Values weight = (error + (kUsualShift * kUsualShift)).inverse();

  // In a flat direction, the least skew drives the centre along it. So part of every shift may be
  // in proportion to the travel so far, and that part shows long before any one shift does.
  const Values travel = (slopes.mean_midpoint() - start_) / width;
  const double precision = (weight * travel.square()).sum() + (1 / (kPriorShift * kPriorShift));
  const double per_travel = (weight * travel * shift).sum() / precision;
  const Values rest = shift - (per_travel * travel);

  // The variance of the rest: a weighted mean of each parameter's excess, and of the prior.
  constexpr double kPriorVariance = kPriorShift * kPriorShift;
  const double variance =
      std::max(((weight.square() * (rest.square() - error)).sum() + (1 / kPriorVariance)) /
                   (weight.square().sum() + (1 / (kPriorVariance * kPriorVariance))),
               1e-5);
  const Values shrinkage = variance / (variance + error);
  model_.skew = ((per_travel * travel) + (shrinkage * rest)) * skew_per_shift;
  model_.seen_skew_variance =
      kPriorVariance * error / (kPriorVariance + error) * skew_per_shift.square();
  model_.skew_variance = shrinkage * error * skew_per_shift.square();
  model_.drift = std::max(per_travel - (1 / std::sqrt(precision)), 0.0) * travel * skew_per_shift;
}

void Estimator::fit_optimum(const Slopes& slopes) {
  const Values& curvature = model_.curvature;
  const Values slope = slopes.mean_slope() - (model_.skew * slopes.mean_spread()) +
                       (curvature * (slopes.mean_midpoint() - start_));
  const Values error = slopes.mean_slope_variance();

  // The variance of the true slope at the start, for each parameter and distance. A whole number
  // that is wrong at all is wrong by a unit, however near the others are.
  const Values gain = curvature.square() + model_.curvature_variance;
  const ArrayXXd signal = outer(gain, distances_.grid()).colwise() + (gain * unit_.square() / 4);
  const ArrayXXd variance = signal.colwise() + error;
  const MatrixXd chances =
      distances_.posteriors(-(variance.log() + (variance.inverse().colwise() * slope.square())) / 2,
                            ArrayXd::Zero(distances_.grid().size()));
  const Values shrinkage = (chances.array() * signal / variance).rowwise().sum();
  model_.optimum = start_ + (shrinkage * slope / curvature);
}

}  // namespace spar
