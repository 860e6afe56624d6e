#pragma once

#include <atomic>

#include "engine/search/limit.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

class EnginePool;

// Plays a batch in order, and returns a report that lacks only its worker. It stops early, after
// an even number of games, if `stop` is set, an external engine is at fault, or the batch proves
// too slow or too large for one report. Throws Problem, or if the batch is malformed.
v1::ReportRequest play_batch(const v1::Batch& batch, EnginePool& engines, Now now,
                             const std::atomic<bool>& stop);

// How many games to ask for next, after `games` took `elapsed`: enough to make the cost of a call
// and a commit small, and few enough that a crash loses little.
int next_batch_size(int games, Duration elapsed, bool has_external = false);

}  // namespace spar
