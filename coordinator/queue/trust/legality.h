#pragma once

#include <optional>
#include <string>

#include "coordinator/model/games.h"

namespace spar {

// Why `played` cannot be the game of `opening` under `config`, if it cannot: by its opening, its
// dice, its moves or its ending. `game` has the config's rules. Unless `redraws` is set, the
// random plies may be any legal ones.
std::optional<std::string> flaw_in(const PlayedGame& played, const Opening& opening,
                                   const Config& config, const Game& game, bool redraws);

}  // namespace spar
