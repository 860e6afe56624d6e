#include "worker/players/read_player.h"

#include <algorithm>
#include <stdexcept>

namespace spar {

Limit read_limit(const v1::Limit& given) {
  const Limit limit{.nodes = given.nodes(),
                    .depth = std::min(given.depth(), kMaxDepth),
                    .movetime = Duration(given.movetime_ns()),
                    .clock = Duration(given.clock_ns()),
                    .increment = Duration(given.increment_ns()),
                    .period = given.moves_per_period()};
  if (!limit.is_set()) throw std::runtime_error("a player has no limit");
  return limit;
}

BuiltIn read_built_in(const v1::BuiltIn& message, const Game& game) {
  BuiltIn setting = game.info().blank_engine();
  const auto& search = message.search();
  const auto in_range = [&](const Tunable& tunable) {
    return setting[tunable.index] >= tunable.min && setting[tunable.index] <= tunable.max;
  };
  if (message.weights_size() == std::ssize(setting.weights) &&
      (search.empty() || search.size() == kSearchConstantCount)) {
    std::ranges::copy(message.weights(), setting.weights.begin());
    std::ranges::copy(search, setting.search.begin());
    if (std::ranges::all_of(game.info().tunables(), in_range)) return setting;
  }
  throw std::runtime_error("a batch's weights do not fit its game");
}

}  // namespace spar
