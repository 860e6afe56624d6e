#pragma once

#include <optional>

#include "coordinator/optimizers/regression/newton.h"

namespace spar {

// An engine's scores as a linear function of its options. Each option is measured from the value
// that it is pulled toward, in a unit that makes all of them alike.
struct LinearModel {
  Terms terms;
  Eigen::VectorXd scores;  // With all options at 0.
  Eigen::ArrayXd targets;
  Eigen::ArrayXd weights;  // How much each position counts.
  Eigen::ArrayXi folds;    // From 0 to kFolds - 1.
  Eigen::VectorXd min;
  Eigen::VectorXd max;
  // Whether the scores may all be too high, as is the best of many moves at depth 1. The options
  // would otherwise have to explain that.
  bool has_constant = true;
  std::optional<double> held_scale;  // Without one, the scale is fitted.
};

inline constexpr int kFolds = 4;

struct ModelFit {
  Eigen::VectorXd options;
  double scale = 0;  // As in Step.
};

// The score for odds of e to 1 at which `scores` best predict `targets`. It stays near `guess` as
// far as they leave it open.
double fit_scale(const Eigen::VectorXd& scores, const Eigen::ArrayXd& targets, double guess);

// One damped Gauss-Newton step from `current` toward the options and the scale that best predict
// the targets. Cross-validation chooses the ridge penalty, so that options which are right already
// stay where they are, and ones that are far off move freely.
ModelFit fit_ridge(const LinearModel& model, const ModelFit& current);

}  // namespace spar
