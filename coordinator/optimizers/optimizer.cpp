#include "coordinator/optimizers/optimizer.h"

#include <unordered_set>

namespace spar {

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
  OptionValues tuned_options;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (parameter.tunable) {
      player.built_in[parameter.tunable->index] = static_cast<int>(std::lround(values[i]));
    } else {
      tuned_options.push_back({.name = parameter.name, .value = parameter.text(values[i])});
    }
  }
  // Buttons that end the player's options stay last, since one may be what applies the values.
  auto buttons = player.options.end();
  while (buttons != player.options.begin() && std::prev(buttons)->value.empty()) --buttons;
  player.options.insert(buttons, tuned_options.begin(), tuned_options.end());
  return std::make_shared<Player>(std::move(player));
}

}  // namespace spar
