#pragma once

#include "engine/rules/game_info.h"

namespace spar::pillar {

GameInfo pillar_info();
GameInfo pillar_dice_info();
GameInfo pillar_dice_6_info();

}  // namespace spar::pillar
