#include "coordinator/optimizers/pair_optimizer.h"

namespace spar {

PairOptimizer::PairOptimizer(SharedPlayer player, BlackBoxProblem problem, TuneMethod name,
                             const MakeMethod& make)
    : player_(std::move(player)),
      parameters_(problem.parameters),
      pairs_(problem.pairs),
      window_(problem.window),
      name_(name) {
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    if (!parameters_[i].is_held) moving_.push_back(i);
  }
  std::erase_if(problem.parameters, [](const Parameter& parameter) { return parameter.is_held; });
  method_ = make(problem);
}

std::int64_t PairOptimizer::horizon() const { return 2 * std::min(pairs_, (told_ / 2) + window_); }

Trial PairOptimizer::trial(std::int64_t number) const {
  const auto named = [&](const char* name, const Values& values) {
    return player_at(name, *player_, parameters_, with_held(values));
  };
  const Probe probe = method_->probe(number / 2);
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
    method_->learn(pair_points(first_result_, game.result) - 2);
  }
}

std::vector<double> PairOptimizer::best() const { return with_held(method_->best()); }

Intervals PairOptimizer::intervals() const {
  Intervals intervals(parameters_.size());
  std::ranges::transform(findings(), intervals.begin(), &Finding::value95);
  return intervals;
}

Methods PairOptimizer::methods() const {
  Methods methods(parameters_.size());
  for (const std::size_t i : moving_) methods[i] = name_;
  return methods;
}

std::vector<Finding> PairOptimizer::findings() const {
  const std::vector<Finding> found = method_->findings();
  std::vector<Finding> all(found.empty() ? 0 : parameters_.size());
  for (std::size_t i = 0; i < found.size(); ++i) all[moving_[i]] = found[i];
  return all;
}

std::vector<double> PairOptimizer::with_held(const Values& values) const {
  std::vector<double> all = start_values(parameters_);
  for (Eigen::Index i = 0; i < values.size(); ++i) all[moving_[i]] = values[i];
  return all;
}

}  // namespace spar
