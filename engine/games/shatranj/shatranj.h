#pragma once

#include "engine/rules/game_info.h"

namespace spar::shatranj {

GameInfo game_info();

}  // namespace spar::shatranj
