// What goes out to a worker, and what comes back.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "coordinator/games.h"
#include "engine/time.h"

namespace spar {

// Games for one core to play.
struct Assignment {
  Range range;
  std::vector<Fixture> fixtures;
};

// The games that a worker sends back for a batch: all of them, or the first so many. They lack
// what the run already knows: number, players and position.
struct Report {
  std::uint64_t run_key = 0;
  WorkerId worker = 0;
  std::string worker_name;
  Range batch;
  std::vector<PlayedGame> games;
  Duration elapsed{};
};

}  // namespace spar
