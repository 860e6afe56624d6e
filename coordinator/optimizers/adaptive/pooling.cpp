#include "coordinator/optimizers/adaptive/pooling.h"

#include <cmath>

namespace spar {
namespace {

using Eigen::ArrayXd;
using Eigen::MatrixXd;

// Anything rarer is as good as impossible, and would only make for slow, denormal products.
constexpr double kLeastLogChance = -200;

}  // namespace

HierarchicalPrior::HierarchicalPrior(double least, double most, double step, double scatter) {
  constexpr double kFreedom = 2;
  const auto points = static_cast<Eigen::Index>(std::log(most / least) / step) + 1;
  const ArrayXd logarithms = ArrayXd::LinSpaced(points, std::log(least), std::log(most));
  grid_ = logarithms.exp();
  scatter_.resize(points, points);
  for (Eigen::Index centre = 0; centre < points; ++centre) {
    const ArrayXd distance = (logarithms - logarithms[centre]) / scatter;
    scatter_.col(centre) = chances_of((distance.square() / kFreedom).log1p() * -(kFreedom + 1) / 2);
  }
}

MatrixXd HierarchicalPrior::posteriors(const Eigen::ArrayXXd& likelihoods,
                                       const ArrayXd& centre_prior) const {
  const ArrayXd peaks = likelihoods.rowwise().maxCoeff();
  const MatrixXd own = (likelihoods.colwise() - peaks).max(kLeastLogChance).exp();
  const MatrixXd given_centre = own * scatter_;
  const Eigen::VectorXd centres =
      chances_of(centre_prior + given_centre.array().log().colwise().sum().transpose());
  // Dividing by a parameter's own part in the centre's chances keeps it from counting twice.
  const MatrixXd from_others = given_centre.cwiseInverse() * centres.asDiagonal();
  return own.cwiseProduct(from_others * scatter_.transpose());
}

ArrayXd chances_of(const ArrayXd& logarithms) {
  const ArrayXd chances = (logarithms - logarithms.maxCoeff()).max(kLeastLogChance).exp();
  return chances / chances.sum();
}

}  // namespace spar
