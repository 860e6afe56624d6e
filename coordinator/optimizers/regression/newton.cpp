#include "coordinator/optimizers/regression/newton.h"

#include <span>
#include <vector>

#include <Eigen/Cholesky>

namespace spar {

using Eigen::ArrayXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

MatrixXd weighted_gram(const Terms& terms, const ArrayXd& curvature) {
  const std::span columns(terms.innerIndexPtr(), terms.nonZeros());
  const std::span values(terms.valuePtr(), terms.nonZeros());
  const std::span starts(terms.outerIndexPtr(), terms.rows() + 1);
  MatrixXd gram = MatrixXd::Zero(terms.cols(), terms.cols());
  for (Eigen::Index row = 0; row < terms.rows(); ++row) {
    if (curvature[row] == 0) continue;
    for (int i = starts[row], end = starts[row + 1]; i < end; ++i) {
      const double scaled = curvature[row] * values[i];
      for (int j = i; j < end; ++j) gram(columns[j], columns[i]) += scaled * values[j];
    }
  }
  return gram;
}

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

ArrayXd cross_entropy(const ArrayXd& logits, const ArrayXd& targets) {
  // log(1 + e^x), without overflow.
  const ArrayXd softplus = logits.max(0) + (1 + (-logits.abs()).exp()).log();
  return softplus - (targets * logits);
}

}  // namespace spar
