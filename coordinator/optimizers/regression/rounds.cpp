#include "coordinator/optimizers/regression/rounds.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace spar {

std::vector<std::int64_t> RegressionProblem::round_ends() const {
  constexpr std::int64_t kFirstRound = 32;  // Roughly.
  if (games == 0) return {};
  // A few games cannot improve on a fit to a file.
  const std::int64_t first = std::max({kFirstRound, window / 2, positions ? games / 4 : 0});
  std::vector<std::int64_t> ends{games};
  // A fit within the last window would apply to no game.
  std::int64_t next = games - (2 * window);
  while (next >= first * 4 / 3) {
    next -= std::min(std::max(next / 4, window / 2), kLargestRound);
    ends.push_back(next);
  }
  std::ranges::reverse(ends);
  return ends;
}

std::int64_t RegressionProblem::first_after(std::int64_t played) const {
  return std::min(played + (2 * window), games);
}

double RegressionProblem::occupancy(std::int64_t cores) const {
  if (window >= cores) return 1;
  std::int64_t offered = 0;  // The games that the cores could have played.
  std::int64_t played = 0;
  for (const std::int64_t end : round_ends()) {
    const std::int64_t pairs = (end - std::exchange(played, end) + 1) / 2;
    offered += 2 * std::max(pairs, cores * pairs / (pairs + window));
  }
  return offered == 0 ? 1 : static_cast<double>(games) / static_cast<double>(offered);
}

std::string round_text(std::size_t rounds_done, std::size_t rounds) {
  return fmt::format("round {} of {}", std::min(rounds_done + 1, rounds), rounds);
}

void refuse_stored_step() {
  throw std::runtime_error("the stored steps do not fit this tune; --fresh starts it anew");
}

}  // namespace spar
