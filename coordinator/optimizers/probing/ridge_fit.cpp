#include "coordinator/optimizers/probing/ridge_fit.h"

#include <algorithm>
#include <array>
#include <limits>

#include <Eigen/Cholesky>

#include "coordinator/optimizers/regression/logistic_fit.h"

namespace spar {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// The unknowns are the options, then a factor on the scores, and last a constant.
VectorXd predicted(const LinearModel& model, const VectorXd& unknowns, double constant_unit) {
  const Index options = model.terms.cols();
  return ((model.terms * unknowns.head(options)) + (model.scores * unknowns[options])).array() +
         (constant_unit * unknowns[options + 1]);
}

// The loss near some unknowns, as a function of the step away from them.
struct Quadratic {
  MatrixXd hessian;  // The lower triangle.
  VectorXd gradient;

  [[nodiscard]] double at(const VectorXd& step) const {
    return step.dot(gradient + (hessian.selfadjointView<Eigen::Lower>() * step / 2));
  }
};

class RidgeFit {
 public:
  RidgeFit(const LinearModel& model, const VectorXd& options, double scale)
      : model_(&model), options_(options.size()), scale_(scale), unknowns_(options_ + 2) {
    unknowns_ << options, 1, 0;
    const ArrayXd chances = logits(unknowns_).logistic();
    for (int fold = 0; fold < kFolds; ++fold) {
      const ArrayXd weights = (model.folds == fold).select(model.weights, 0);
      folds_.at(fold) = quadratic(weights * (chances - model.targets) / scale,
                                  weights * chances * (1 - chances) / (scale * scale));
    }
    all_ = folds_[0];
    for (int fold = 1; fold < kFolds; ++fold) {
      all_.hessian += folds_.at(fold).hessian;
      all_.gradient += folds_.at(fold).gradient;
    }
  }

  [[nodiscard]] ModelFit fit() const {
    constexpr double kLongestStep = 20;  // The model is linear only so far.
    const double ridge = best_ridge();
    const Quadratic loss = with_ridge(all_, ridge);

    // The bounds of the options depend on the factor, so that is found first.
    const double factor = std::clamp(
        model_->held_scale ? scale_ / *model_->held_scale : 1 + minimum(loss)[options_], 0.5, 2.0);
    VectorXd from = unknowns_;
    from.head(options_ + 1) *= factor;
    VectorXd least(unknowns_.size());
    VectorXd most(unknowns_.size());
    const VectorXd current = unknowns_.head(options_);
    least << factor * (model_->min - current).cwiseMax(-kLongestStep), 0, -kLongestStep;
    most << factor * (model_->max - current).cwiseMin(kLongestStep), 0, kLongestStep;
    const VectorXd gradient =
        loss.gradient + (loss.hessian.selfadjointView<Eigen::Lower>() * (from - unknowns_));
    const VectorXd found =
        line_search(from, bounded_step(loss.hessian, gradient, least, most), ridge);
    return {.options = found.head(options_) / factor, .scale = scale_ / factor};
  }

 private:
  [[nodiscard]] double constant_unit() const { return model_->has_constant ? scale_ / 20 : 0; }

  [[nodiscard]] ArrayXd logits(const VectorXd& unknowns) const {
    return predicted(*model_, unknowns, constant_unit()) / scale_;
  }

  [[nodiscard]] Quadratic quadratic(const ArrayXd& slope, const ArrayXd& curvature) const {
    const Terms& terms = model_->terms;
    MatrixXd dense(terms.rows(), 2);
    dense << model_->scores, VectorXd::Constant(terms.rows(), constant_unit());
    const MatrixXd weighted = curvature.matrix().asDiagonal() * dense;
    Quadratic loss{.hessian = MatrixXd::Zero(options_ + 2, options_ + 2),
                   .gradient = VectorXd(options_ + 2)};
    loss.hessian.topLeftCorner(options_, options_) = weighted_gram(terms, curvature);
    loss.hessian.bottomRows(2) << weighted.transpose() * terms, weighted.transpose() * dense;
    loss.gradient << terms.transpose() * slope.matrix(), dense.transpose() * slope.matrix();
    return loss;
  }

  // The factor is pulled toward 1, and only enough to settle it where the scores do not.
  [[nodiscard]] Quadratic with_ridge(Quadratic loss, double ridge) const {
    VectorXd pull = VectorXd::Constant(unknowns_.size(), ridge);
    pull[options_] = 0;
    loss.gradient += pull.cwiseProduct(unknowns_);
    pull[options_] = 1;
    loss.hessian.diagonal() += pull;
    return loss;
  }

  static VectorXd minimum(const Quadratic& loss) {
    return -loss.hessian.llt().solve(loss.gradient);
  }

  [[nodiscard]] double held_out_loss(double ridge) const {
    double sum = 0;
    for (const Quadratic& fold : folds_) {
      Quadratic rest{.hessian = all_.hessian - fold.hessian,
                     .gradient = all_.gradient - fold.gradient};
      sum += fold.at(minimum(with_ridge(std::move(rest), ridge)));
    }
    return sum;
  }

  // From the strongest, for as long as a weaker one predicts better.
  [[nodiscard]] double best_ridge() const {
    constexpr double kStrongest = 64;
    constexpr int kWeakerOnes = 7;
    double best = kStrongest;
    double least_loss = held_out_loss(best);
    for (int i = 0; i < kWeakerOnes; ++i) {
      const double ridge = best / 4;
      const double loss = held_out_loss(ridge);
      if (!(loss < least_loss)) break;
      best = ridge;
      least_loss = loss;
    }
    return best;
  }

  // Backtracking: far from the minimum a full step overshoots.
  [[nodiscard]] VectorXd line_search(const VectorXd& from, VectorXd step, double ridge) const {
    constexpr int kMostHalvings = 10;
    const auto loss = [&](const VectorXd& unknowns) {
      return (model_->weights * cross_entropy(logits(unknowns), model_->targets)).sum() +
             (ridge * unknowns.head(options_).squaredNorm() / 2);
    };
    const double before = loss(from);
    for (int i = 0; i < kMostHalvings; ++i, step /= 2) {
      if (loss(from + step) <= before) return from + step;
    }
    return from;
  }

  const LinearModel* model_;
  Index options_;
  double scale_;
  VectorXd unknowns_;
  std::array<Quadratic, kFolds> folds_;
  Quadratic all_;
};

}  // namespace

double fit_scale(const VectorXd& scores, const ArrayXd& targets, double guess) {
  constexpr double kFarthest = 8;  // As a factor.
  const auto one = [](double value) { return VectorXd::Constant(1, value); };
  return guess / fit_logistic({.terms = (scores / guess).sparseView(), .targets = targets},
                              {.weights = one(1),
                               .pull = one(1),
                               .min = one(1 / kFarthest),
                               .max = one(kFarthest)})[0];
}

ModelFit fit_ridge(const LinearModel& model, const ModelFit& current) {
  const double scale =
      fit_scale(model.scores + (model.terms * current.options), model.targets, current.scale);
  return RidgeFit(model, current.options, scale).fit();
}

}  // namespace spar
