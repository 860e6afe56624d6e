#pragma once

#include <deque>

#include "coordinator/games.h"
#include "coordinator/tuning/regression/logistic_fit.h"
#include "engine/game/game.h"

namespace spar {

// Replays games into positions to fit, at most about `most_positions` of them, evenly spread.
// It leaves out the opening, and positions that are not quiet. Positions that the search had solved
// stay in: without them, the fit sees only the near-connections that failed, and its weights play
// much worse.
Observations observe(const Game& game, const std::deque<PlayedGame>& games,
                     std::size_t most_positions);

}  // namespace spar
