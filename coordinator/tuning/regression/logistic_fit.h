#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>

namespace spar {

// A row of terms for each position, and the chance of winning that it should predict.
struct Observations {
  Eigen::SparseMatrix<double, Eigen::RowMajor> terms;
  Eigen::VectorXd targets;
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

}  // namespace spar
