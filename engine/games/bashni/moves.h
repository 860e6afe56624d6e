#pragma once

#include "engine/games/bashni/state.h"

namespace spar::bashni {

// The captures if there are any, and otherwise the quiet moves. Throws InputError if they
// overflow the list.
void append_moves(const State& state, Moves& moves);

}  // namespace spar::bashni
