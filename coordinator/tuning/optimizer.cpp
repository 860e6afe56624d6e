#include "coordinator/tuning/optimizer.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "coordinator/tuning/pair_optimizer.h"
#include "coordinator/tuning/regression/regression.h"
#include "coordinator/tuning/relay.h"

namespace spar {

std::unique_ptr<Optimizer> make_optimizer(const Config& config, std::vector<Step> known_steps) {
  const auto& tune = std::get<TuneSettings>(config.settings);
  if (tune.regression_games == 0) return std::make_unique<PairOptimizer>(config, tune.parameters);
  if (tune.pairs == 0) return std::make_unique<Regression>(config, std::move(known_steps));
  return std::make_unique<Relay>(config, std::move(known_steps));
}

std::vector<double> start_values(std::span<const Parameter> parameters) {
  std::vector<double> values(parameters.size());
  std::ranges::transform(parameters, values.begin(), &Parameter::start);
  return values;
}

SharedPlayer player_at(std::string name, Player player, std::span<const Parameter> parameters,
                       std::span<const double> values) {
  player.name = std::move(name);
  if (!player.options.empty()) {
    std::unordered_set<std::string> tuned;
    for (const Parameter& parameter : parameters) tuned.insert(option_key(parameter.name));
    std::erase_if(player.options, [&](const OptionValue& option) {
      return tuned.contains(option_key(option.name));
    });
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (parameter.knob) {
      player.built_in[parameter.knob->index] = static_cast<int>(std::lround(values[i]));
    } else {
      player.options.push_back({.name = parameter.name, .value = parameter.text(values[i])});
    }
  }
  return std::make_shared<Player>(std::move(player));
}

}  // namespace spar
