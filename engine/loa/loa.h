#pragma once

#include "engine/game/game_info.h"

namespace spar::loa {

GameInfo game_info();

}  // namespace spar::loa
