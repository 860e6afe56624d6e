#pragma once

#include "engine/rules/game_info.h"

namespace spar::loa {

GameInfo game_info();

}  // namespace spar::loa
