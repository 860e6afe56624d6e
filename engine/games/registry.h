#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/rules/game.h"

namespace spar {

std::span<const GameInfo> all_games();
// Their names, and `external`.
std::vector<std::string_view> game_names_of_runs();

// Both throw InputError. The second also knows `external`, which can only be played in a run.
const GameInfo& find_game(std::string_view name);
const GameInfo& find_game_of_run(std::string_view name);

}  // namespace spar
