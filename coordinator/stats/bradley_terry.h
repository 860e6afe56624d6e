#pragma once

#include <optional>
#include <span>
#include <vector>

#include "coordinator/stats/pairs.h"

namespace spar {

// Pairs between two different players, from a's side. Two players may have several meetings.
struct Meeting {
  int a = 0;
  int b = 0;
  Evidence evidence;
};

struct Rating {
  std::optional<double> elo;
  std::optional<double> elo95;
};

// For each player, the Elo at which it is held, if any.
using Anchors = std::vector<std::optional<double>>;

// Maximum-likelihood ratings of players who have all taken points from each other, directly or
// through others. Without an anchor, their mean is zero. The intervals come from the observed
// spread of pairs (the sandwich estimator), so draws and the correlation within a pair count as
// they do in a single match.
std::vector<Rating> fit_bradley_terry(const Anchors& anchors, std::span<const Meeting> meetings);

}  // namespace spar
