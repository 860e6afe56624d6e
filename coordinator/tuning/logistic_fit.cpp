#include "coordinator/tuning/logistic_fit.h"

#include <span>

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

}  // namespace

VectorXd fit_logistic(const Observations& observations, const VectorXd& prior,
                      const VectorXd& pull) {
  constexpr int kMostSteps = 30;
  constexpr int kMostHalvings = 40;
  constexpr double kNegligibleGain = 1e-3;  // In log-likelihood.
  const auto& terms = observations.terms;
  const ArrayXd targets = observations.targets.array();

  const auto loss = [&](const VectorXd& weights) {
    const ArrayXd logits = (terms * weights).array();
    // log(1 + e^x), without overflow.
    const ArrayXd softplus = logits.max(0) + (1 + (-logits.abs()).exp()).log();
    return (softplus - targets * logits).sum() + (pull.dot((weights - prior).cwiseAbs2()) / 2);
  };

  VectorXd weights = prior;
  double current = loss(weights);
  for (int step = 0; step < kMostSteps; ++step) {
    const ArrayXd chances = (terms * weights).array().logistic();
    const VectorXd gradient =
        terms.transpose() * (chances - targets).matrix() + pull.cwiseProduct(weights - prior);
    MatrixXd hessian = weighted_gram(terms, chances * (1 - chances));
    hessian.diagonal() += pull;
    VectorXd change = -hessian.ldlt().solve(gradient);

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

}  // namespace spar
