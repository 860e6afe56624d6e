#include "coordinator/tuning/pair_optimizer.h"

#include <algorithm>

#include "coordinator/tuning/adaptive/adaptive.h"
#include "coordinator/tuning/spsa.h"

namespace spar {

PairOptimizer::PairOptimizer(const Config& config, std::vector<Parameter> parameters)
    : player_(config.players[0]),
      parameters_(std::move(parameters)),
      pairs_(std::get<TuneSettings>(config.settings).pairs),
      window_(std::get<TuneSettings>(config.settings).window) {
  const bool is_spsa = std::get<TuneSettings>(config.settings).method == TuneMethod::kSpsa;
  stage_ = is_spsa ? "spsa" : "adaptive";
  const Climb climb{.parameters = parameters_,
                    .pairs = pairs_,
                    .window = window_,
                    .seed = derive(config.seed, stage_)};
  if (is_spsa) {
    climber_ = std::make_unique<Spsa>(climb);
  } else {
    climber_ = std::make_unique<Adaptive>(climb);
  }
}

std::int64_t PairOptimizer::horizon() const { return 2 * std::min(pairs_, (told_ / 2) + window_); }

Trial PairOptimizer::trial(std::int64_t number) const {
  const auto named = [&](const char* name, const Values& values) {
    return player_at(name, *player_, parameters_, std::span(values.data(), values.size()));
  };
  const Probe probe = climber_->probe(number / 2);
  Trial trial{.first = named("plus", probe.plus),
              .second = named("minus", probe.minus),
              .opening = number / 2};
  if (number % 2 == 1) std::swap(trial.first, trial.second);
  return trial;
}

void PairOptimizer::tell(const PlayedGame& game) {
  if (told_++ % 2 == 0) {
    first_result_ = game.result;
  } else {
    climber_->learn(pair_points(first_result_, game.result) - 2);
  }
}

std::vector<double> PairOptimizer::best() const {
  const Values values = climber_->best();
  return {values.begin(), values.end()};
}

Intervals PairOptimizer::intervals() const {
  Intervals intervals(parameters_.size());
  std::ranges::transform(findings(), intervals.begin(), &Finding::value95);
  return intervals;
}

std::vector<Finding> PairOptimizer::findings() const { return climber_->findings(); }

}  // namespace spar
