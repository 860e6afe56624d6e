#pragma once

#include <atomic>
#include <cstdint>

#include "engine/rules/game.h"
#include "spar/v1/batch.pb.h"

namespace spar {

class EnginePool;

// Does the analysis of a batch of `game`, and counts its searches in `searches`. For an engine that
// repeats, the result is a pure function of the batch. An engine that does not keep to a depth
// of 1 gives no scores. Throws Abandoned, Problem if the engine keeps failing, and otherwise if
// the batch is malformed.
v1::AnalysisResult analyse(const Game& game, const v1::Batch& batch, EnginePool& engines,
                           std::atomic<std::int64_t>& searches);

}  // namespace spar
