#pragma once

#include <atomic>

#include "spar/v1/coordinator.pb.h"
#include "worker/players/timers.h"

namespace spar {

class EnginePool;
class Tablebases;

bool is_timed(const v1::Batch& batch);

// Plays a batch in order, or does its analysis, and returns a report that lacks only its worker. It
// stops early, after an even number of games, if `stop` is set, a player is at fault, or the batch
// proves too slow or too large for one report. Throws Problem, or if the batch is malformed.
v1::ReportRequest play_batch(const v1::Batch& batch, EnginePool& engines,
                             const Tablebases* tablebases, Timers timers,
                             const std::atomic<bool>& stop, std::atomic<std::int64_t>& plies);

// The same for a batch without external players. It has no tablebases, so a game that they decide
// ends in the right place, but as a draw.
v1::ReportRequest play_built_in(const v1::Batch& batch, Now now, const std::atomic<bool>& stop,
                                Now processor = thread_now);

}  // namespace spar
