#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "coordinator/model/games.h"

namespace spar {

inline constexpr std::int64_t kLargestBatch = 4096;

// How long a run's games take, on each worker and as a rule.
class Pace {
 public:
  void note(WorkerId worker, std::int64_t games, Duration elapsed);

  // Nothing until some games have been played.
  [[nodiscard]] std::optional<Duration> usual_game() const { return usual_; }

  // The games that `worker` plays in `time`. A newcomer gets a pair.
  [[nodiscard]] std::int64_t games_in(Duration time, WorkerId worker) const;

 private:
  std::optional<Duration> usual_;
  std::unordered_map<WorkerId, Duration> latest_;
};

// How long a batch should take: enough to make the cost of a call and a commit small, and little
// enough that a crash loses little. It grows with the fleet, which so makes no more calls than a
// coordinator can answer.
Duration batch_time(bool has_external, std::int64_t cores);

}  // namespace spar
