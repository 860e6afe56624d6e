#include "coordinator/optimizers/regression/regression.h"

#include "coordinator/optimizers/regression/observations.h"
#include "coordinator/stats/pairs.h"

namespace spar {
namespace {

// A ridge penalty that holds each weight to its old value as firmly as 40 typical positions would.
Eigen::VectorXd pull_for(const Observations& observations) {
  constexpr double kPullInPositions = 40;
  // A position adds at most a quarter of its squared term to the curvature. The floor stands in
  // for terms that these games seldom or never showed.
  constexpr double kLeastSquare = 0.25;
  const auto positions = std::max<Eigen::Index>(observations.terms.rows(), 1);
  const Eigen::VectorXd mean_squares =
      observations.terms.cwiseAbs2().transpose() *
      Eigen::VectorXd::Constant(observations.terms.rows(), 1 / static_cast<double>(positions));
  return mean_squares.cwiseMax(kLeastSquare) * (kPullInPositions / 4);
}

Step fit_weights(const Observations& observations, std::span<const Parameter> parameters,
                 const Weights& current) {
  const Eigen::VectorXd weights =
      Eigen::VectorXi::Map(current.data(), std::ssize(current)).cast<double>() / kScorePerLogit;
  Prior prior{.weights = weights, .pull = pull_for(observations), .min = weights, .max = weights};
  for (const Parameter& parameter : parameters) {
    if (!parameter.tunable || !parameter.tunable->is_weight || parameter.is_held) continue;
    const auto index = static_cast<Eigen::Index>(parameter.tunable->index);
    prior.min[index] = (parameter.has_guessed_min ? -kMaxWeight : parameter.min) / kScorePerLogit;
    prior.max[index] = (parameter.has_guessed_max ? kMaxWeight : parameter.max) / kScorePerLogit;
  }
  const Eigen::VectorXd fitted = fit_logistic(observations, prior);
  const Eigen::VectorXd errors = standard_errors(observations, prior, fitted);
  Step step;
  for (Eigen::Index i = 0; i < fitted.size(); ++i) {
    step.weights.push_back(fitted[i] * kScorePerLogit);
    step.weights95.push_back(errors[i] > 0 ? std::optional(kZ95 * errors[i] * kScorePerLogit)
                                           : std::nullopt);
  }
  return step;
}

}  // namespace

Regression::Regression(const Config& config, RegressionProblem problem)
    : config_(config),
      problem_(std::move(problem)),
      round_ends_(problem_.round_ends()),
      needs_step_(problem_.positions != nullptr),
      players_{{0, player_at(config.players[0]->name, *config.players[0], problem_.parameters,
                             start_values(problem_.parameters))}} {}

std::int64_t Regression::horizon() const {
  if (needs_step_ && told_ == 0) return 0;
  return round_ < round_ends_.size() ? problem_.first_after(round_ends_[round_]) : problem_.games;
}

Trial Regression::trial(std::int64_t number) const {
  const SharedPlayer& player = std::prev(players_.upper_bound(number))->second;
  return {.first = player, .second = player, .opening = number};
}

// A fit sees only the later half of the games. Old ones were played by weaker weights, and teach
// what beats those.
void Regression::tell(const PlayedGame& game) {
  recent_.push_back(game);
  const std::int64_t kept = std::min(std::max(++told_ / 2, round_ends_.front()), kLargestRound);
  while (std::ssize(recent_) > kept) recent_.pop_front();
  needs_step_ = told_ == round_ends_[round_];
}

StepJob Regression::step_job() const {
  return [config = config_, problem = problem_, current = latest().built_in, games = recent_,
          told = told_] {
    const auto game = make_game(*config.game, config.rules);
    Step step = fit_weights(told == 0 ? observe(*game, current, *problem.positions)
                                      : observe(*game, games, OpeningKey(config), kMostPositions),
                            problem.parameters, current.weights);
    step.games = told;
    return step;
  };
}

void Regression::adopt(const Step& step) {
  Player next = latest();
  if (step.weights.size() != next.built_in.weights.size() || step.games != told_)
    refuse_stored_step();
  std::ranges::transform(step.weights, next.built_in.weights.begin(), [](double weight) {
    return static_cast<int>(std::lround(std::clamp<double>(weight, -kMaxWeight, kMaxWeight)));
  });
  players_[horizon()] = std::make_shared<Player>(std::move(next));
  weights95_ = step.weights95;
  needs_step_ = false;
  if (told_ > 0) ++round_;
}

std::vector<double> Regression::best() const {
  std::vector<double> values(problem_.parameters.size());
  std::ranges::transform(problem_.parameters, values.begin(), [&](const Parameter& parameter) {
    return latest().built_in[parameter.tunable->index];
  });
  return values;
}

Intervals Regression::intervals() const {
  Intervals intervals(problem_.parameters.size());
  std::ranges::transform(problem_.parameters, intervals.begin(), [&](const Parameter& parameter) {
    return parameter.tunable->index < weights95_.size() ? weights95_[parameter.tunable->index]
                                                        : std::nullopt;
  });
  return intervals;
}

Methods Regression::methods() const {
  Methods methods;
  for (const Parameter& parameter : problem_.parameters) {
    const bool is_fitted = parameter.is_weight() && !parameter.is_held;
    methods.push_back(is_fitted ? std::optional(TuneMethod::kRegression) : std::nullopt);
  }
  return methods;
}

std::string Regression::stage() const {
  return needs_step_ && told_ == 0 ? "positions" : round_text(round_, round_ends_.size());
}

}  // namespace spar
