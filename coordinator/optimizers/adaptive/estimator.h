#pragma once

#include "coordinator/optimizers/adaptive/pooling.h"
#include "coordinator/optimizers/adaptive/slopes.h"

namespace spar {

// The terms of the model in slopes.h, for each parameter.
struct StrengthModel {
  // From its own pairs alone, and so perhaps negative.
  Values seen_curvature;
  Values seen_curvature_variance;
  Values seen_skew_variance;
  // The rest are pooled with the other parameters.
  Values curvature;
  Values curvature_variance;
  Values skew;
  Values skew_variance;
  Values drift;    // The part of the skew that clearly pushes the centre further the same way.
  Values optimum;  // It may lie out of bounds.
};

// Fits that model by empirical Bayes: how curved and how skewed parameters tend to be, and how far
// from their start their optimum tends to lie, are themselves learnt from all of them. So a tune
// that starts well stays near its start, and one that does not takes whole Newton steps.
class Estimator {
 public:
  // `unit` is the step between whole numbers, or 0.
  Estimator(Values start, Values unit);

  [[nodiscard]] const Eigen::ArrayXd& possible_curvatures() const { return curvatures_.grid(); }
  // Must come before the first update.
  void expect_curvature(double typical);

  // `width` is that of the present probes.
  const StrengthModel& update(const Slopes& slopes, const Values& width);
  [[nodiscard]] const StrengthModel& model() const { return model_; }

 private:
  void fit_curvature(const Slopes& slopes, const Values& width);
  void fit_skew(const Slopes& slopes, const Values& width);
  void fit_optimum(const Slopes& slopes);

  Values start_;
  Values unit_;
  HierarchicalPrior curvatures_;
  Eigen::ArrayXd typical_curvature_prior_;
  HierarchicalPrior distances_;  // Squared, from the start to the optimum.
  StrengthModel model_;
};

}  // namespace spar
