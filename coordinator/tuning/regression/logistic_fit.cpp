#include "coordinator/tuning/regression/logistic_fit.h"

#include <algorithm>
#include <span>
#include <vector>

#include <Eigen/Cholesky>

namespace spar {
namespace {

using Eigen::ArrayXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// The lower triangle of terms' diag(curvature) terms. Eigen's sparse product is several times
// slower, as it does not know that the result is small and dense.
MatrixXd weighted_gram(const decltype(Observations::terms)& terms, const ArrayXd& curvature) {
  const std::span columns(terms.innerIndexPtr(), terms.nonZeros());
  const std::span values(terms.valuePtr(), terms.nonZeros());
  const std::span starts(terms.outerIndexPtr(), terms.rows() + 1);
  MatrixXd gram = MatrixXd::Zero(terms.cols(), terms.cols());
  for (Eigen::Index row = 0; row < terms.rows(); ++row) {
    for (int i = starts[row], end = starts[row + 1]; i < end; ++i) {
      const double scaled = curvature[row] * values[i];
      for (int j = i; j < end; ++j) gram(columns[j], columns[i]) += scaled * values[j];
    }
  }
  return gram;
}

// Newton's step, from `least` to `most`. Weights that it would take out of bounds stop there, and
// the step is found again for the rest.
VectorXd bounded_step(const MatrixXd& lower_hessian, const VectorXd& gradient,
                      const VectorXd& least, const VectorXd& most) {
  const MatrixXd hessian = lower_hessian.selfadjointView<Eigen::Lower>();
  std::vector<Eigen::Index> free;
  for (Eigen::Index i = 0; i < gradient.size(); ++i) {
    if (gradient[i] > 0 ? least[i] < 0 : most[i] > 0) free.push_back(i);
  }
  VectorXd step = VectorXd::Zero(gradient.size());
  while (!free.empty()) {
    step(free).setZero();
    const VectorXd left = gradient + (hessian * step);
    const VectorXd wanted = -MatrixXd(hessian(free, free)).ldlt().solve(VectorXd(left(free)));
    step(free) = wanted;
    const auto stopped = std::erase_if(
        free, [&](Eigen::Index i) { return step[i] < least[i] || step[i] > most[i]; });
    step = step.cwiseMax(least).cwiseMin(most);
    if (stopped == 0) break;
  }
  return step;
}

}  // namespace

VectorXd fit_logistic(const Observations& observations, const Prior& prior) {
  constexpr int kMostSteps = 30;
  constexpr int kMostHalvings = 40;
  constexpr double kNegligibleGain = 1e-3;  // In log-likelihood.
  const auto& terms = observations.terms;
  const VectorXd& pull = prior.pull;
  const ArrayXd targets = observations.targets.array();

  const auto loss = [&](const VectorXd& weights) {
    const ArrayXd logits = (terms * weights).array();
    // log(1 + e^x), without overflow.
    const ArrayXd softplus = logits.max(0) + (1 + (-logits.abs()).exp()).log();
    return (softplus - targets * logits).sum() +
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

    // Far from the minimum a full Newton step overshoots.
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
  for (const int end : observations.game_ends) {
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
  const auto solver = MatrixXd(hessian(free, free)).ldlt();
  const MatrixXd half = solver.solve(MatrixXd(scatter(free, free))).transpose();
  VectorXd errors = VectorXd::Zero(weights.size());
  errors(free) = MatrixXd(solver.solve(half)).diagonal().cwiseMax(0).cwiseSqrt();
  return errors;
}

}  // namespace spar
