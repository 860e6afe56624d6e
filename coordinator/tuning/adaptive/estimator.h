#pragma once

#include "coordinator/tuning/adaptive/aim.h"
#include "coordinator/tuning/adaptive/pooling.h"
#include "coordinator/tuning/adaptive/slopes.h"

namespace spar {

// The terms of the model in slopes.h, for each parameter.
struct Hill {
  // From its own pairs alone, and so perhaps negative.
  Values seen_curvature;
  Values seen_curvature_variance;
  Values seen_skew_variance;
  // The rest lean on the other parameters.
  Values curvature;
  Values curvature_variance;
  Values skew;
  Values skew_variance;
  Values drift;    // The part of the skew that surely pushes on the way that the centre has come.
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
  const Hill& update(const Slopes& slopes, const Values& width);
  [[nodiscard]] const Hill& hill() const { return hill_; }

 private:
  void fit_curvature(const Slopes& slopes, const Values& width);
  void fit_skew(const Slopes& slopes, const Values& width);
  void fit_optimum(const Slopes& slopes);

  Values start_;
  Values unit_;
  Pool curvatures_;
  Eigen::ArrayXd typical_curvature_prior_;
  Pool distances_;  // Squared, from the start to the optimum.
  Hill hill_;
};

}  // namespace spar
