#include "coordinator/model/config.h"

#include "engine/base/words.h"
#include "engine/records/book.h"

namespace spar {

int Player::threads() const {
  for (const OptionValue& option : options) {
    if (option_key(option.name) == "threads")
      return static_cast<int>(parse_integer("Threads", option.value, 1, 4096));
  }
  return 1;
}

Guide Config::guide() const {
  if (start_from.random_among == 0) return {};
  return {
      .among = start_from.random_among, .weights = game->tuned_engine().weights, .rules = rules};
}

std::optional<std::int64_t> Config::count_openings() const {
  if (start_from.random_plies > 0 || start_from.genfens || make_game(*game, rules)->has_die())
    return std::nullopt;
  return start_from.book ? std::ssize(*start_from.book) : start_from.starts;
}

std::span<const SharedPlayer> Config::playing() const {
  return std::span(players).first(is_self_play ? 1 : players.size());
}

int Config::threads() const {
  int most = 1;
  for (const SharedPlayer& player : playing()) most = std::max(most, player->threads());
  return most;
}

bool Config::is_timed() const {
  return std::ranges::any_of(playing(), [](const auto& player) { return player->limit.timed(); });
}

const Player* Config::yardstick() const {
  if (!is_timed() || !scales_clocks || (speed > 0 && !is_speed_of_bench)) return nullptr;
  const Player* last = nullptr;
  for (const SharedPlayer& player : playing()) {
    if (player->external && player->external->command.empty()) last = player.get();
  }
  return last;
}

bool Config::has_external() const {
  return std::ranges::any_of(playing(),
                             [](const auto& player) { return player->external != nullptr; });
}

bool Config::uses_built_in_engine() const {
  return start_from.random_among > 0 || judge_nodes > 0 ||
         std::ranges::any_of(playing(), [](const auto& player) { return !player->external; });
}

}  // namespace spar
