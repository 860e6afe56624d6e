#pragma once

#include "engine/bashni/state.h"

namespace spar::bashni {

// The captures if there are any, and otherwise the quiet moves. Throws std::length_error if they
// overflow the list.
void append_moves(const State& state, Moves& moves);

}  // namespace spar::bashni
