#pragma once

#include "worker/external/engine_pool.h"
#include "worker/play_batch.h"

namespace spar {

// As play_batch, on a worker that lists no engine.
inline v1::ReportRequest play_unlisted(const v1::Batch& batch, Now now,
                                       const std::atomic<bool>& stop) {
  Catalogue catalogue({}, "");
  EnginePool engines(catalogue, stop);
  return play_batch(batch, engines, now, stop);
}

}  // namespace spar
