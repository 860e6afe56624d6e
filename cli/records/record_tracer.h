#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/records/game_filter.h"
#include "coordinator/runs/openings/traced_game.h"
#include "engine/records/record.h"

namespace spar {

// What became of one record. If it has neither a game nor a flaw, the filter left it out.
struct TracedRecord {
  std::shared_ptr<const Game> game;
  std::shared_ptr<const RuleValues> rules;  // Those of `game`.
  TracedGame traced;
  std::optional<Flaw> flaw;
  std::optional<std::string> warning;
};

// Reads and replays the games of a file on several cores.
struct RecordTracer {
  const GameInfo* info = nullptr;
  RuleValues overrides;
  GameFilter filter;
  int plies = 0;
  int cores = 1;

  // Calls `take` on this thread, in the file's order. Throws InputError.
  void read(const std::string& path, const std::function<void(TracedRecord&)>& take) const;

  [[nodiscard]] std::vector<TracedRecord> trace_all(const std::vector<Record>& records) const;
};

}  // namespace spar
