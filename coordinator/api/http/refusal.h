#pragma once

#include <span>
#include <string>

#include "engine/rules/game.h"

namespace spar {

// Tells a person why the mover cannot go along those squares, or for one square, cannot move what
// stands there. The game must not be over, and its die must be rolled.
std::string why_refused(const Board& board, const Presentation& presentation,
                        std::span<const int> path);

}  // namespace spar
