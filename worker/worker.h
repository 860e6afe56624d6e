#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>

#include "engine/external/program.h"

namespace spar {

struct WorkerOptions {
  std::string address;  // Of the coordinator, as HOST:PORT.
  std::string token;
  int cores = 1;
  std::string only_game;        // If known, which spares taking the signatures of the others.
  EngineList engines;           // All that it may start.
  std::filesystem::path cache;  // For the engines that it builds.
};

// Plays batches on each core until the coordinator dismisses it or `stop` is requested; then it
// reports the pairs it has finished and hands back its leases. While the coordinator is away, it
// waits and keeps its unsent games. Returns the games played. Throws if it is refused, or given a
// batch that it cannot play.
std::int64_t run_worker(const WorkerOptions& options, const std::stop_token& stop);

}  // namespace spar
