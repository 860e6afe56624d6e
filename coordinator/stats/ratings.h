#pragma once

#include <optional>
#include <span>
#include <vector>

#include "coordinator/stats/pairs.h"

namespace spar {

// The pairs between two players, from a's side.
struct Meeting {
  int a = 0;
  int b = 0;
  Pairs pairs{};
};

struct Rating {
  std::optional<double> elo;
  std::optional<double> elo95;
};

// Maximum-likelihood ratings under the logistic model, with a mean of zero. The intervals come from
// the observed spread of pairs (the sandwich estimator), so draws and the link between the games of
// a pair count as they do in a single match.
//
// A player who won or lost everything has no finite rating. So only the largest group in which
// each has taken points, directly or through others, from each other one is rated.
std::vector<Rating> rate(int players, std::span<const Meeting> meetings);

}  // namespace spar
