#pragma once

#include "engine/game/game_info.h"

namespace spar::dual {

GameInfo game_info();

}  // namespace spar::dual
