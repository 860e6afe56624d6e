#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/entropy.h"
#include "engine/base/listed_engine.h"
#include "engine/base/time.h"
#include "worker/builds/cache.h"
#include "worker/client/endpoint.h"
#include "worker/tasks/tablebases.h"

namespace spar {

struct WorkerOptions {
  Endpoint coordinator;
  std::uint64_t id = unpredictable();
  int cores = 1;
  std::vector<int> cpus;              // One for each core, if games are pinned to them.
  std::string only_game;              // If known, which spares taking the signatures of the others.
  bool measures_speed = true;         // It is needed only for timed games.
  std::optional<Duration> most_idle;  // After so long without playing, it leaves.
  EngineList engines;                 // All that it may start.
  Cache cache;  // For the engines that it builds, and the files that it fetches.
  const Tablebases* tablebases = nullptr;
  std::function<void(std::int64_t)> on_games;  // Told of those just played, on any thread.
};

struct WorkerOutcome {
  enum class End : std::uint8_t { kStopped, kDismissed, kIdle };

  End end = End::kStopped;
  std::int64_t games = 0;
};

// Plays batches on each core until the coordinator dismisses it or `stop` is requested; then it
// reports the pairs it has finished and hands back its leases. While the coordinator is away, it
// waits and keeps its unsent games. Throws if it is refused, or cannot play the coordinator's only
// run.
WorkerOutcome run_worker(const WorkerOptions& options, const std::stop_token& stop);

}  // namespace spar
