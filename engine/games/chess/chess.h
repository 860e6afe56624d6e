#pragma once

#include "engine/rules/game_info.h"

namespace spar::chess {

GameInfo game_info();

}  // namespace spar::chess
