#pragma once

#include "engine/rules/game_info.h"

namespace spar::ataxx {

GameInfo game_info();

}  // namespace spar::ataxx
