#pragma once

#include "engine/rules/game_info.h"

namespace spar::chess {

GameInfo game_info();
GameInfo chess960_info();

}  // namespace spar::chess
