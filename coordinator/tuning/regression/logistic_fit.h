#pragma once

#include <vector>

#include <Eigen/Core>
#include <Eigen/SparseCore>

namespace spar {

// A row of terms for each position, and the chance of winning that it should predict.
struct Observations {
  Eigen::SparseMatrix<double, Eigen::RowMajor> terms;
  Eigen::VectorXd targets;
  std::vector<int> game_ends;  // For each game, the row after its last.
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
// a game share its outcome, so this is the sandwich estimate with a game as its unit. It is 0 for a
// weight at a bound, or whose term was never seen.
Eigen::VectorXd standard_errors(const Observations& observations, const Prior& prior,
                                const Eigen::VectorXd& weights);

}  // namespace spar
