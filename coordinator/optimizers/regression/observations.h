#pragma once

#include <deque>

#include "coordinator/model/opening_key.h"
#include "coordinator/optimizers/regression/logistic_fit.h"
#include "coordinator/optimizers/regression/samples.h"

namespace spar {

// Replays games into positions to fit, at most about `most_positions` of them, evenly spread.
// It leaves out repeated games, the opening, and positions that are not quiet. Positions that the
// search had solved stay in: without them, the fit sees only the near-connections that failed, and
// its weights play much worse.
Observations observe(const Game& game, const std::deque<PlayedGame>& games,
                     const OpeningKey& opening_key, std::size_t most_positions);

// The same for positions with bare results. A search by `setting` finds which are quiet.
Observations observe(const Game& game, const BuiltIn& setting, std::span<const Sample> samples);

}  // namespace spar
