#include "coordinator/optimizers/probing/probed_fit.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "coordinator/optimizers/probing/ridge_fit.h"
#include "coordinator/optimizers/probing/survey.h"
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
    const std::vector<double> returns =
        lambda_returns(std::span(*label.scores).subspan(label.turn), label.result, scale, lambda);
    // A probe that follows a move evaluates the next turn, which is the opponent's.
    if (!fit.follows_moves) {
      results[i] = returns[0];
    } else if (returns.size() > 1) {
      results[i] = 1 - returns[1];
    }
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

// The scale at which the anchor's scores best predict results. Scores that say next to nothing
// would need a huge one, so it is no wider than if they seldom promised more than 55%.
double anchor_scale(const LinearModel& model, double guess) {
  constexpr double kWidest = 5;  // In usual sizes of a score.
  const double size = model.scores.norm() / std::sqrt(model.scores.size());
  return std::min(fit_scale(model.scores, model.targets, guess),
                  std::max(kWidest * size, kLeastScale));
}

}  // namespace

bool ProbedRound::is_made_of(std::span<const ProbedTerm> terms) const {
  Eigen::VectorXf options = Eigen::VectorXf::Zero(std::ssize(values));
  for (const ProbedTerm& term : terms)
    options[static_cast<Eigen::Index>(term.parameter)] = static_cast<float>(values[term.parameter]);
  std::int64_t scored = 0;
  std::int64_t explained = 0;
  auto next = probes.scores.begin();
  for (const auto& block : probes.slopes) {
    const Eigen::VectorXf sums = block * options;
    for (const double sum : sums) {
      const int score = *next++;
      if (score == kNoScore) continue;
      ++scored;
      // Slopes come from rounded scores, and miss the smallest changes.
      explained += static_cast<int>(std::abs(sum - score) <= 2 + (std::abs(score) / 10.0));
    }
  }
  return 10 * explained > 9 * scored;
}

Step ProbedFit::operator()() const {
  LinearModel model = ModelBuilder(*this).build();
  const auto each_term = [&](const auto& value_of) {
    Eigen::VectorXd options(terms.size());
    std::ranges::transform(terms, options.begin(), [&](const ProbedTerm& term) {
      return (value_of(term) - anchor[term.parameter]) / term.unit;
    });
    return options;
  };
  model.min = each_term([](const ProbedTerm& term) { return term.min; });
  model.max = each_term([](const ProbedTerm& term) { return term.max; });
  if (holds_scale && model.scores.size() > 0) model.held_scale = anchor_scale(model, scale);
  const ModelFit fit = fit_ridge(
      model, {.options = each_term([&](const ProbedTerm& term) { return values[term.parameter]; }),
              .scale = scale});

  Step step{.weights = anchor, .score_scale = fit.scale};
  for (Eigen::Index i = 0; i < fit.options.size(); ++i) {
    const ProbedTerm& term = terms[i];
    double& value = step.weights[term.parameter];
    value = std::clamp(value + (reach * fit.options[i] * term.unit), term.min, term.max);
  }
  return step;
}

}  // namespace spar
