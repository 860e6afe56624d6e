#pragma once

#include "engine/game/game_info.h"

namespace spar::chess {

GameInfo game_info();

}  // namespace spar::chess
