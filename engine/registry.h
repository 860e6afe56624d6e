#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/game/game.h"

namespace spar {

std::span<const GameInfo> all_games();

// Throws InputError.
const GameInfo& find_game(std::string_view name);

inline std::unique_ptr<Game> make_game(const GameInfo& info, const RuleValues& rules) {
  return info.make(info, rules);
}

inline std::unique_ptr<Game> make_game(const GameInfo& info) {
  return make_game(info, info.usual_rules());
}

}  // namespace spar
