#pragma once

#include <vector>

#include "coordinator/optimizers/regression/newton.h"

namespace spar {

// A row of terms for each position, and the chance of winning that it should predict.
struct Observations {
  Terms terms;
  Eigen::VectorXd targets;
  std::vector<int> opening_ends;  // For the games of each opening, the row after their last.
};

// What is known of each weight before a fit. One whose bounds are equal is not fitted.
struct Prior {
  Eigen::VectorXd weights;
  Eigen::VectorXd pull;
  Eigen::VectorXd min;
  Eigen::VectorXd max;
};

// The w within bounds that minimises the cross-entropy between sigmoid(terms w) and the targets,
// plus sum(pull (w - prior)^2) / 2. Every pull must be positive, which makes the minimum unique and
// leaves a weight without evidence at its prior.
Eigen::VectorXd fit_logistic(const Observations& observations, const Prior& prior);

// How far other games of the same players would move each of the fitted `weights`. The positions of
// a game share its outcome, and the games of an opening are alike, so this is the sandwich estimate
// with an opening as its unit. It is 0 for a weight at a bound, or whose term was never seen, and
// for all unless the openings well outnumber the weights.
Eigen::VectorXd standard_errors(const Observations& observations, const Prior& prior,
                                const Eigen::VectorXd& weights);

}  // namespace spar
