#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/game/game.h"

namespace spar {

std::span<const GameInfo> all_games();
// Theirs, and `external`.
std::vector<std::string_view> game_names_of_runs();

// Both throw InputError. The second also knows `external`, which can only be played in a run.
const GameInfo& find_game(std::string_view name);
const GameInfo& find_game_of_run(std::string_view name);

inline std::unique_ptr<Game> make_game(const GameInfo& info, const RuleValues& rules) {
  return info.make(info, rules);
}

inline std::unique_ptr<Game> make_game(const GameInfo& info) {
  return make_game(info, info.usual_rules());
}

}  // namespace spar
