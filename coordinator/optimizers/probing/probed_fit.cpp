#include "coordinator/optimizers/probing/probed_fit.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "coordinator/optimizers/probing/ridge_fit.h"
#include "coordinator/optimizers/regression/targets.h"
#include "engine/search/score.h"

namespace spar {
namespace {

// In a game whose rules spar does not know, a player may move twice in a row. It is then unknown
// whose each score is.
bool take_turns(std::span<const Label> labels) {
  const auto disagree = [](const Label& a, const Label& b) {
    return a.scores && a.scores == b.scores && (a.mover + a.turn + b.mover + b.turn) % 2 != 0;
  };
  return std::ranges::adjacent_find(labels, disagree) == labels.end();
}

// The scores of games come from deeper searches than the probes, and have a scale of their own.
Eigen::ArrayXd targets_of(std::span<const Label> labels, const ProbedFit& fit) {
  Eigen::ArrayXd results(labels.size());
  Eigen::VectorXd scores = Eigen::VectorXd::Zero(results.size());
  double plies = 0;
  for (Eigen::Index i = 0; i < results.size(); ++i) {
    const Label& label = labels[i];
    results[i] = label.result;
    if (!label.scores) continue;
    plies += static_cast<double>(label.scores->size()) / static_cast<double>(labels.size());
    if (const int score = label.scores->at(label.turn); !is_decisive(score)) scores[i] = score;
  }
  if (plies == 0 || !take_turns(labels)) return results;

  // The scores that count should span the same share of a long game as of a short one.
  const double lambda = std::max(kUsualLambda, 1 - (8 / plies));
  const double scale = fit_scale(scores, results, fit.scale);
  for (Eigen::Index i = 0; i < results.size(); ++i) {
    const Label& label = labels[i];
    std::vector<double> returns =
        lambda_returns(std::span(*label.scores).subspan(label.turn), label.result, scale, lambda);
    returns.push_back(returns.size() % 2 == 0 ? label.result : 1 - label.result);
    results[i] = fit.follows_moves ? 1 - returns[1] : returns[0];
  }
  return results;
}

class ModelBuilder {
 public:
  explicit ModelBuilder(const ProbedFit& fit) : fit_(&fit), columns_(fit.values.size(), -1) {
    for (int column = 0; column < std::ssize(fit.terms); ++column)
      columns_[fit.terms[column].parameter] = column;
    Eigen::Index rows = 0;
    Eigen::Index slopes = 0;
    for (const auto& round : fit.rounds) {
      rows += std::ssize(round->labels) - std::ranges::count(round->probes.scores, kNoScore);
      for (const auto& block : round->probes.slopes) slopes += block.nonZeros();
    }
    model_.terms.resize(rows, std::ssize(fit.terms));
    model_.terms.reserve(slopes);
    model_.scores.resize(rows);
    model_.weights.resize(rows);
    model_.folds.resize(rows);
  }

  LinearModel build() && {
    for (const auto& round : fit_->rounds) {
      std::size_t position = 0;
      for (const Block& block : round->probes.slopes) {
        for (Eigen::Index row = 0; row < block.rows(); ++row, ++position) {
          if (round->probes.scores[position] != kNoScore) add(*round, position, {block, row});
        }
      }
    }
    model_.terms.finalize();
    model_.targets = targets_of(labels_, *fit_);
    model_.has_constant = !fit_->follows_moves;
    return std::move(model_);
  }

 private:
  using Block = decltype(Probes::slopes)::value_type;

  void add(const ProbedRound& round, std::size_t position, Block::InnerIterator slope) {
    const auto row = std::ssize(labels_);
    double score = round.probes.scores[position];
    model_.terms.startVec(row);
    for (; slope; ++slope) {
      const int column = columns_[slope.col()];
      if (column < 0) continue;
      score += slope.value() * (fit_->anchor[slope.col()] - round.values[slope.col()]);
      model_.terms.insertBack(row, column) = slope.value() * fit_->terms[column].unit;
    }
    model_.scores[row] = score;
    // Early rounds had other values, and so other games and other best moves.
    model_.weights[row] = round.age / fit_->rounds.back()->age;
    model_.folds[row] = static_cast<int>(round.labels[position].group % kFolds);
    labels_.push_back(round.labels[position]);
  }

  const ProbedFit* fit_;
  std::vector<int> columns_;  // For each parameter.
  std::vector<Label> labels_;
  LinearModel model_;
};

// Where the terms make up all of the score, any multiple of them predicts results equally well. But
// the margins of a search suit one size of score, so the scale then stays that of the anchor.
// `zero` is where all terms are 0.
std::optional<double> held_scale(const LinearModel& model, const Eigen::VectorXd& zero,
                                 double guess) {
  constexpr double kLeastRest = 0.25;  // Errors in the slopes leave about half of this.
  // Scores that say little about results would need a huge scale. This many times their usual size
  // is that of scores which seldom promise more than 55%.
  constexpr double kWidest = 5;
  const double size = model.scores.norm();
  if ((model.scores + (model.terms * zero)).norm() >= kLeastRest * size) return std::nullopt;
  return std::min(fit_scale(model.scores, model.targets, guess),
                  kWidest * size / std::sqrt(model.scores.size()));
}

}  // namespace

Step ProbedFit::operator()() const {
  LinearModel model = ModelBuilder(*this).build();
  const auto each_term = [&](const auto& value_of) {
    Eigen::VectorXd options(terms.size());
    std::ranges::transform(terms, options.begin(), [&](const Term& term) {
      return (value_of(term) - anchor[term.parameter]) / term.unit;
    });
    return options;
  };
  model.min = each_term([](const Term& term) { return term.min; });
  model.max = each_term([](const Term& term) { return term.max; });
  model.held_scale = held_scale(model, each_term([](const Term&) { return 0.0; }), scale);
  const ModelFit fit = fit_ridge(
      model, {.options = each_term([&](const Term& term) { return values[term.parameter]; }),
              .scale = scale});

  Step step{.weights = anchor, .score_scale = fit.scale};
  for (Eigen::Index i = 0; i < fit.options.size(); ++i) {
    const Term& term = terms[i];
    double& value = step.weights[term.parameter];
    value = std::clamp(value + (reach * fit.options[i] * term.unit), term.min, term.max);
  }
  return step;
}

}  // namespace spar
