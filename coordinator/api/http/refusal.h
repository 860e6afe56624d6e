#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/rules/game.h"

namespace spar {

// Tells a person why the mover cannot go along those squares, or for one square, cannot move what
// stands there; nothing if a legal move begins so. The game must not be over, and its die must be
// rolled.
std::optional<std::string> why_refused(const Board& board, const Presentation& presentation,
                                       std::span<const int> path);

}  // namespace spar
