#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "coordinator/model/parameter.h"
#include "coordinator/optimizers/regression/samples.h"

namespace spar {

inline constexpr std::int64_t kLargestRound = 12'000;

struct RegressionProblem {
  std::vector<Parameter> parameters;
  std::shared_ptr<const Samples> positions;  // If there are any, they are fitted first.
  std::int64_t games = 0;
  // The pairs that stay in play during a fit, which therefore applies only to later games.
  std::int64_t window = 0;

  // The number of games played at the end of each round. Rounds grow, because early weights are far
  // off and a few games correct them, while late ones need many to improve on.
  [[nodiscard]] std::vector<std::int64_t> round_ends() const;
  // The first game that a fit after `played` games applies to.
  [[nodiscard]] std::int64_t first_after(std::int64_t played) const;
  // The share of `cores` that its rounds keep busy, if all games take equally long.
  [[nodiscard]] double occupancy(std::int64_t cores) const;
};

// As in "round 3 of 9".
std::string round_text(std::size_t rounds_done, std::size_t rounds);

// For a stored step that another tune must have made.
[[noreturn]] void refuse_stored_step();

}  // namespace spar
