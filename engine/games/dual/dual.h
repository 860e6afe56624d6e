#pragma once

#include "engine/rules/game_info.h"

namespace spar::dual {

GameInfo game_info();

}  // namespace spar::dual
