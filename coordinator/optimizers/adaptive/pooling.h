#pragma once

#include <Eigen/Core>

namespace spar {

// A hierarchical Bayesian model. It estimates a positive quantity of every parameter at once, so
// that each borrows from the others as far as its own evidence is weak. On a logarithmic grid, the
// quantities are taken to scatter about a common centre by Student's t, whose heavy tails let any
// one of them stand far apart.
class HierarchicalPrior {
 public:
  // The grid runs from `least` to `most`. `scatter` is in natural logarithms, as is `step`.
  HierarchicalPrior(double least, double most, double step, double scatter);

  [[nodiscard]] const Eigen::ArrayXd& grid() const { return grid_; }

  // Both arguments are logarithms, with a column or an element for each point of the grid. The
  // result has, like the likelihoods, a row for each parameter, and each row sums to 1.
  [[nodiscard]] Eigen::MatrixXd posteriors(const Eigen::ArrayXXd& likelihoods,
                                           const Eigen::ArrayXd& centre_prior) const;

 private:
  Eigen::ArrayXd grid_;
  Eigen::MatrixXd scatter_;  // A column for each centre: the chance of each point.
};

// The chances that have these logarithms, up to a constant.
Eigen::ArrayXd chances_of(const Eigen::ArrayXd& logarithms);

}  // namespace spar
