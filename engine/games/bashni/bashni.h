#pragma once

#include "engine/rules/game_info.h"

namespace spar::bashni {

GameInfo bashni_info();
GameInfo citadel_info();

}  // namespace spar::bashni
