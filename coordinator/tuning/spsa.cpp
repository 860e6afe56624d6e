#include "coordinator/tuning/spsa.h"

#include <algorithm>
#include <cmath>

#include "engine/random.h"

namespace spar {
namespace {

constexpr double kProbeDecay = 0.101;
constexpr double kStepDecay = 0.602;

Player without_tuned_options(Player player, const TuneSettings& settings) {
  for (const Parameter& parameter : settings.parameters) {
    std::erase_if(player.options, [&](const OptionValue& option) {
      return option_key(option.name) == option_key(parameter.name);
    });
  }
  return player;
}

std::vector<double> start_values(const TuneSettings& settings) {
  std::vector<double> values;
  values.reserve(settings.parameters.size());
  for (const Parameter& parameter : settings.parameters) values.push_back(parameter.start);
  return values;
}

}  // namespace

Spsa::Spsa(const Config& config)
    : game_(config.game),
      settings_(std::get<TuneSettings>(config.settings)),
      player_(without_tuned_options(*config.players[0], settings_)),
      seed_(derive(config.seed, "spsa")),
      history_{start_values(settings_)} {}

std::int64_t Spsa::horizon() const {
  return std::min(settings_.games, 2 * (told_ + settings_.window));
}

Trial Spsa::trial(std::int64_t number) const {
  const std::int64_t pair = number / 2;
  const std::int64_t known = std::max<std::int64_t>(pair + 1 - settings_.window, 0);
  const Values& centre = history_.at(history_.size() - 1 - (told_ - known));
  const Values distances = probes(pair);

  Random random(derive(derive(seed_, "rounding"), pair));
  const auto probe = [&](double sign, const char* name) {
    Values values = centre;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Parameter& parameter = settings_.parameters[i];
      values[i] += sign * distances[i];
      // Rounded at random, a whole number has the right mean.
      if (parameter.is_integer)
        values[i] = std::floor(values[i] + std::ldexp(random.below(1 << 30), -30));
      values[i] = std::clamp(values[i], parameter.min, parameter.max);
    }
    auto player = std::make_shared<Player>(player_at(values));
    player->name = name;
    return player;
  };
  Trial trial{.first = probe(1, "plus"), .second = probe(-1, "minus"), .opening = pair};
  if (number % 2 == 1) std::swap(trial.first, trial.second);
  return trial;
}

void Spsa::tell(const PlayedGame& game) {
  if (game.number % 2 == 0) {
    first_half_points_ = half_points(game.result, kFirst);
    return;
  }
  const int lead = first_half_points_ + half_points(game.result, kSecond) - 2;
  const double pairs = static_cast<double>(settings_.games) / 2;
  const double delay = 0.1 * pairs;
  const double gain =
      std::pow((delay + pairs) / (delay + static_cast<double>(told_ + 1)), kStepDecay);

  Values values = history_.back();
  const Values distances = probes(told_++);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Parameter& parameter = settings_.parameters[i];
    const double step = gain * parameter.r_end * parameter.c_end * parameter.c_end / distances[i];
    values[i] = std::clamp(values[i] + (step * lead), parameter.min, parameter.max);
  }
  history_.push_back(std::move(values));
  if (std::ssize(history_) > settings_.window) history_.pop_front();
}

Player Spsa::start() const { return player_at(start_values(settings_)); }

Spsa::Values Spsa::probes(std::int64_t pair) const {
  const double width = std::pow(
      static_cast<double>(settings_.games) / 2 / static_cast<double>(pair + 1), kProbeDecay);
  Random random(derive(seed_, pair));
  Values distances;
  for (const Parameter& parameter : settings_.parameters) {
    const double distance = std::max(width * parameter.c_end, parameter.is_integer ? 0.5 : 0);
    distances.push_back(random.below(2) == 0 ? distance : -distance);
  }
  return distances;
}

Player Spsa::player_at(const Values& values) const {
  Player player = player_;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Parameter& parameter = settings_.parameters[i];
    if (player.external) {
      player.options.push_back({.name = parameter.name, .value = parameter.text(values[i])});
    } else {
      player.weights[game_->find_weight(parameter.name)] = static_cast<int>(std::lround(values[i]));
    }
  }
  return player;
}

}  // namespace spar
