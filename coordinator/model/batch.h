// What goes out to a worker, and what comes back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "coordinator/model/analysis.h"
#include "coordinator/model/games.h"

namespace spar {

// A run numbers its games and its analyses apart, each from 0.
enum class Task : std::uint8_t { kPlay, kAnalyse };

// Games for one core to play, or one analysis.
struct Assignment {
  Range range;
  std::vector<Fixture> fixtures;
  std::optional<Analysis> analysis;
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
  Task task = Task::kPlay;
  std::optional<AnalysisResult> analysis;  // Unless it is handed back.
};

}  // namespace spar
