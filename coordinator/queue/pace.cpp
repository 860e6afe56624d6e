#include "coordinator/queue/pace.h"

namespace spar {

void Pace::note(WorkerId worker, std::int64_t games, Duration elapsed) {
  if (games == 0 || elapsed <= Duration()) return;
  const Duration game = std::max(elapsed / games, Duration(1));
  latest_[worker] = game;
  // One crawling worker must not pass for the rule.
  usual_ = usual_ ? ((7 * *usual_) + std::min(game, 4 * *usual_)) / 8 + Duration(1) : game;
}

std::int64_t Pace::games_in(Duration time, WorkerId worker) const {
  const auto known = latest_.find(worker);
  return known == latest_.end() ? 2
                                : std::clamp<std::int64_t>(time / known->second, 2, kLargestBatch);
}

Duration batch_time(bool has_external, std::int64_t cores) {
  using std::chrono::milliseconds;
  // Beside external engines, calls and commits are a large share of all that spar itself does.
  return std::clamp(milliseconds(cores), milliseconds(has_external ? 1000 : 250),
                    milliseconds(60'000));
}

}  // namespace spar
