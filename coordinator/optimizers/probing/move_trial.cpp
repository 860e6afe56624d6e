#include "coordinator/optimizers/probing/move_trial.h"

#include <algorithm>
#include <functional>

#include "engine/search/score.h"

namespace spar {

bool MoveTrial::is_due(const Samples& samples) const {
  return !is_passed_ && !samples.empty() && !samples.front().position.move.empty();
}

ProbePlan MoveTrial::plan() { return {.largest_score = kWin, .is_trial = true}; }

std::vector<Analysis::Position> MoveTrial::positions(const Samples& samples) {
  constexpr std::size_t kEnough = 200;
  return spread_positions(samples, kEnough);
}

// A search that chooses another move gives no score. And some engines, when left with one move,
// play it without a search and report the same score every time.
void MoveTrial::learn(const Probes& probes) {
  std::vector<int> scores = probes.scores;
  std::erase(scores, kNoScore);
  is_passed_ = 10 * scores.size() >= 9 * probes.scores.size() &&
               std::ranges::adjacent_find(scores, std::not_equal_to()) != scores.end();
}

}  // namespace spar
