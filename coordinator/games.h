// A game before and after it is played.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "coordinator/config/config.h"
#include "engine/game/opening.h"
#include "engine/game/result.h"

namespace spar {

// The games of a run numbered from `first` up to, but not including, `end`.
struct Range {
  std::int64_t first = 0;
  std::int64_t end = 0;

  [[nodiscard]] std::int64_t size() const { return end - first; }
  bool operator==(const Range&) const = default;
};

struct Fixture {
  SharedPlayer first;
  SharedPlayer second;
  Opening opening;
};

struct PlayedGame {
  std::int64_t number = 0;
  std::string first;  // The players' names.
  std::string second;
  std::string position;  // Empty for the start.
  std::string moves;     // Every turn, with single spaces between.
  int opening_plies = 0;
  std::vector<int> scores;  // The mover's, for each turn after the opening.
  Result result = Result::kUnfinished;
  std::string ending;

  bool operator==(const PlayedGame&) const = default;
};

// A tuner's state: its weights once it had seen the run's first `games` games.
struct Step {
  std::int64_t games = 0;
  std::vector<double> weights;

  bool operator==(const Step&) const = default;
};

}  // namespace spar
