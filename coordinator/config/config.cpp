#include "coordinator/config/config.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/input/words.h"

namespace spar {

int Player::threads() const {
  for (const OptionValue& option : options) {
    if (option_key(option.name) == "threads")
      return static_cast<int>(parse_integer("Threads", option.value, 1, 4096));
  }
  return 1;
}

std::string Parameter::text(double value) const {
  return is_integer ? std::to_string(std::llround(value)) : fmt::format("{:.8g}", value);
}

Guide Config::guide() const {
  return {.among = start_from.random_among,
          .weights = (players[0]->external ? game->tuned_engine() : players[0]->built_in).weights};
}

std::span<const SharedPlayer> Config::playing() const {
  return std::span(players).first(std::holds_alternative<MatchSettings>(settings) ? players.size()
                                                                                  : 1);
}

int Config::threads() const {
  int most = 1;
  for (const SharedPlayer& player : playing()) most = std::max(most, player->threads());
  return most;
}

bool Config::is_timed() const {
  return std::ranges::any_of(playing(), [](const auto& player) { return player->limit.timed(); });
}

bool Config::has_external() const {
  return std::ranges::any_of(playing(),
                             [](const auto& player) { return player->external != nullptr; });
}

}  // namespace spar
