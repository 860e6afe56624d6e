#include "coordinator/optimizers/regression/logistic_fit.h"

#include <algorithm>

#include <Eigen/Cholesky>

namespace spar {

using Eigen::ArrayXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

VectorXd fit_logistic(const Observations& observations, const Prior& prior) {
  constexpr int kMostSteps = 30;
  constexpr int kMostHalvings = 40;
  constexpr double kNegligibleGain = 1e-3;  // In log-likelihood.
  const auto& terms = observations.terms;
  const VectorXd& pull = prior.pull;
  const ArrayXd targets = observations.targets.array();

  const auto loss = [&](const VectorXd& weights) {
    return cross_entropy((terms * weights).array(), targets).sum() +
           (pull.dot((weights - prior.weights).cwiseAbs2()) / 2);
  };

  VectorXd weights = prior.weights;
  double current = loss(weights);
  for (int step = 0; step < kMostSteps; ++step) {
    const ArrayXd chances = (terms * weights).array().logistic();
    const VectorXd gradient = terms.transpose() * (chances - targets).matrix() +
                              pull.cwiseProduct(weights - prior.weights);
    MatrixXd hessian = weighted_gram(terms, chances * (1 - chances));
    hessian.diagonal() += pull;
    VectorXd change = bounded_step(hessian, gradient, prior.min - weights, prior.max - weights);

    // Backtracking line search: far from the minimum a full Newton step overshoots.
    double next = loss(weights + change);
    for (int i = 0; i < kMostHalvings && next > current; ++i) {
      change /= 2;
      next = loss(weights + change);
    }
    if (next <= current) weights += change;
    if (current - next < kNegligibleGain) break;
    current = next;
  }
  return weights;
}

VectorXd standard_errors(const Observations& observations, const Prior& prior,
                         const VectorXd& weights) {
  const auto& terms = observations.terms;
  const ArrayXd chances = (terms * weights).array().logistic();
  const VectorXd residuals = chances - observations.targets.array();
  MatrixXd hessian = weighted_gram(terms, chances * (1 - chances)).selfadjointView<Eigen::Lower>();
  hessian.diagonal() += prior.pull;

  MatrixXd scatter = MatrixXd::Zero(weights.size(), weights.size());
  int first = 0;
  for (const int end : observations.opening_ends) {
    const VectorXd gradient =
        terms.middleRows(first, end - first).transpose() * residuals.segment(first, end - first);
    scatter.noalias() += gradient * gradient.transpose();
    first = end;
  }

  constexpr double kAtBound = 1e-9;
  std::vector<Eigen::Index> free;
  for (Eigen::Index i = 0; i < weights.size(); ++i) {
    if (std::min(weights[i] - prior.min[i], prior.max[i] - weights[i]) > kAtBound)
      free.push_back(i);
  }
  VectorXd errors = VectorXd::Zero(weights.size());
  // N weights can fit N openings exactly, and the residuals would then understate the error.
  constexpr std::size_t kLeastFreedom = 30;
  if (observations.opening_ends.size() < free.size() + kLeastFreedom) return errors;

  const auto solver = MatrixXd(hessian(free, free)).ldlt();
  const MatrixXd half = solver.solve(MatrixXd(scatter(free, free))).transpose();
  errors(free) = MatrixXd(solver.solve(half)).diagonal().cwiseMax(0).cwiseSqrt();
  return errors;
}

}  // namespace spar
