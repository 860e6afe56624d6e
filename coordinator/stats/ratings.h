// Ratings of players who may never have met, or have won every game. See docs/statistics.md.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "coordinator/stats/bradley_terry.h"

namespace spar {

struct GroupRating : Rating {
  int group = 0;  // From 0. Only ratings within one group can be compared.
  // In place of a rating, for one who won or lost every game against its group; one-sided, at 95%.
  std::optional<double> at_least;
  std::optional<double> at_most;
};

// A group's rated players have all taken points from each other, directly or through others. Groups
// with an anchor come first, and then the larger ones.
std::vector<GroupRating> rate_groups(const Anchors& anchors, std::span<const Meeting> meetings);

// Those of the largest group, with a mean of zero. The other players get none.
std::vector<Rating> rate(int players, std::span<const Meeting> meetings);

}  // namespace spar
