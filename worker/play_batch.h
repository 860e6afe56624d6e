#pragma once

#include <atomic>

#include "engine/time.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

class EnginePool;

// Plays a batch in order, and returns a report that lacks only its worker. It stops early, after
// an even number of games, if `stop` is set, an external engine is at fault, or the batch proves
// too slow or too large for one report. Throws Problem, or if the batch is malformed.
v1::ReportRequest play_batch(const v1::Batch& batch, EnginePool& engines, Now now,
                             const std::atomic<bool>& stop, std::atomic<std::int64_t>& plies);

// The same where no engine is listed, and nobody watches the plies.
v1::ReportRequest play_built_in(const v1::Batch& batch, Now now, const std::atomic<bool>& stop);

}  // namespace spar
