// The parts of Newton's method for a logistic regression on sparse terms.
#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>

namespace spar {

// A row for each position, and a column for each weight.
using Terms = Eigen::SparseMatrix<double, Eigen::RowMajor>;

// The lower triangle of terms' diag(curvature) terms. Eigen's sparse product is several times
// slower, as it does not know that the result is small and dense.
Eigen::MatrixXd weighted_gram(const Terms& terms, const Eigen::ArrayXd& curvature);

// Newton's step within `least` and `most`, by an active set. Weights that it would take out of
// bounds stop there, and the step is found again for the rest.
Eigen::VectorXd bounded_step(const Eigen::MatrixXd& lower_hessian, const Eigen::VectorXd& gradient,
                             const Eigen::VectorXd& least, const Eigen::VectorXd& most);

// For each position, between sigmoid(logit) and the target.
Eigen::ArrayXd cross_entropy(const Eigen::ArrayXd& logits, const Eigen::ArrayXd& targets);

}  // namespace spar
