#include "coordinator/tuning/regression/regression.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/core.h>

#include "coordinator/stats/pairs.h"
#include "coordinator/tuning/regression/observations.h"
#include "engine/registry.h"

namespace spar {
namespace {

constexpr std::int64_t kFirstRound = 32;  // Roughly.

// These bound the coordinator's memory and the time of a fit, whatever the budget.
constexpr std::int64_t kMostRecentGames = 12'000;
constexpr std::size_t kMostPositions = 250'000;

// Each weight is held to its old value as firmly as by so many typical positions.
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

}  // namespace

std::vector<std::int64_t> round_ends(std::int64_t budget) {
  std::vector<std::int64_t> ends{budget};
  while (ends.back() >= kFirstRound * 4 / 3) {
    ends.push_back(ends.back() - std::min(ends.back() / 4, kMostRecentGames));
  }
  std::ranges::reverse(ends);
  return ends;
}

Regression::Regression(const Config& config, std::vector<Step> known_steps)
    : game_(make_game(*config.game, config.rules)),
      parameters_(std::get<TuneSettings>(config.settings).parameters),
      round_ends_(round_ends(std::get<TuneSettings>(config.settings).regression_games)),
      steps_(std::move(known_steps)),
      player_(player_at(config.players[0]->name, *config.players[0], parameters_,
                        start_values(parameters_))) {}

std::int64_t Regression::horizon() const {
  return round_ends_[std::min(round_, round_ends_.size() - 1)];
}

Trial Regression::trial(std::int64_t number) const {
  return {.first = player_, .second = player_, .opening = number};
}

void Regression::tell(const PlayedGame& game) {
  ++told_;
  // Old games were played by weaker weights, and teach what beats those.
  recent_.push_back(game);
  const std::int64_t kept = std::clamp(told_ / 2, round_ends_.front(), kMostRecentGames);
  while (std::ssize(recent_) > kept) recent_.pop_front();

  if (told_ < round_ends_[round_]) return;
  if (round_ == steps_.size()) steps_.push_back(fit());
  adopt(steps_[round_]);
}

std::vector<double> Regression::best() const {
  std::vector<double> values(parameters_.size());
  std::ranges::transform(parameters_, values.begin(), [&](const Parameter& parameter) {
    return player_->built_in[parameter.knob->index];
  });
  return values;
}

Intervals Regression::intervals() const {
  Intervals intervals(parameters_.size());
  if (round_ == 0) return intervals;
  const Intervals& fitted = steps_[round_ - 1].weights95;
  std::ranges::transform(parameters_, intervals.begin(), [&](const Parameter& parameter) {
    return parameter.knob->index < fitted.size() ? fitted[parameter.knob->index] : std::nullopt;
  });
  return intervals;
}

Step Regression::fit() const {
  const Observations observations = observe(*game_, recent_, kMostPositions);
  const Weights& current = player_->built_in.weights;
  const Eigen::VectorXd weights =
      Eigen::VectorXi::Map(current.data(), std::ssize(current)).cast<double>() / kScorePerLogit;
  Prior prior{.weights = weights, .pull = pull_for(observations), .min = weights, .max = weights};
  for (const Parameter& parameter : parameters_) {
    if (!parameter.knob || !parameter.knob->is_weight) continue;
    const auto index = static_cast<Eigen::Index>(parameter.knob->index);
    prior.min[index] = (parameter.has_guessed_range ? -kMaxWeight : parameter.min) / kScorePerLogit;
    prior.max[index] = (parameter.has_guessed_range ? kMaxWeight : parameter.max) / kScorePerLogit;
  }
  const Eigen::VectorXd fitted = fit_logistic(observations, prior);
  const Eigen::VectorXd errors = standard_errors(observations, prior, fitted);
  Step step{.games = told_};
  for (Eigen::Index i = 0; i < fitted.size(); ++i) {
    step.weights.push_back(fitted[i] * kScorePerLogit);
    step.weights95.push_back(errors[i] > 0 ? std::optional(kZ95 * errors[i] * kScorePerLogit)
                                           : std::nullopt);
  }
  return step;
}

void Regression::adopt(const Step& step) {
  if (step.weights.size() != player_->built_in.weights.size() ||
      step.games != round_ends_[round_]) {
    throw std::runtime_error("the stored steps do not fit this tune; --fresh starts it anew");
  }
  ++round_;
  Player next = *player_;
  std::ranges::transform(step.weights, next.built_in.weights.begin(), [](double weight) {
    return static_cast<int>(std::lround(std::clamp<double>(weight, -kMaxWeight, kMaxWeight)));
  });
  player_ = std::make_shared<Player>(std::move(next));
}

std::string Regression::stage() const {
  return fmt::format("round {} of {}", std::min(round_ + 1, round_ends_.size()),
                     round_ends_.size());
}

}  // namespace spar
