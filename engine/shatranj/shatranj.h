#pragma once

#include "engine/game/game_info.h"

namespace spar::shatranj {

GameInfo game_info();

}  // namespace spar::shatranj
