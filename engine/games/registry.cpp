#include "engine/games/registry.h"

#include <array>

#include "engine/base/input_error.h"
#include "engine/base/names.h"
#include "engine/games/ataxx/ataxx.h"
#include "engine/games/bashni/bashni.h"
#include "engine/games/chess/chess.h"
#include "engine/games/dual/dual.h"
#include "engine/games/external/external.h"
#include "engine/games/loa/loa.h"
#include "engine/games/pillar/pillar.h"
#include "engine/games/shatranj/shatranj.h"

namespace spar {

std::span<const GameInfo> all_games() {
  static const std::array kGames = {
      loa::game_info(),           pillar::pillar_info(),
      pillar::pillar_dice_info(), pillar::pillar_dice_6_info(),
      bashni::bashni_info(),      bashni::citadel_info(),
      dual::game_info(),          shatranj::game_info(),
      chess::game_info(),         chess::chess960_info(),
      ataxx::game_info(),
  };
  return kGames;
}

std::vector<std::string_view> game_names_of_runs() {
  std::vector<std::string_view> names = names_of(all_games());
  names.push_back(external::kName);
  return names;
}

const GameInfo& find_game(std::string_view name) {
  if (name == external::kName) {
    throw InputError(
        "spar has no rules or engine for an external game; write `game: external` in another "
        "game's config, or use `spar match NEW OLD --game external`");
  }
  return all_games()[find_name("game", name, names_of(all_games()))];
}

const GameInfo& find_game_of_run(std::string_view name) {
  static const GameInfo kExternal = external::game_info();
  const std::size_t place = find_name("game", name, game_names_of_runs());
  return place < all_games().size() ? all_games()[place] : kExternal;
}

}  // namespace spar
