#include "engine/registry.h"

#include <array>

#include "engine/input/names.h"
#include "engine/loa/loa.h"

namespace spar {

std::span<const GameInfo> all_games() {
  static const std::array kGames = {
      loa::game_info(),
  };
  return kGames;
}

const GameInfo& find_game(std::string_view name) {
  return all_games()[find_name("game", name, names_of(all_games()))];
}

}  // namespace spar
