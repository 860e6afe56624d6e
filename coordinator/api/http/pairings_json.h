#pragma once

#include "coordinator/runs/match/match.h"
#include "coordinator/views/json.h"

namespace spar {

// What a page needs of all the pairings together, in about ten bytes for each: `crosstable`,
// `endings` and `first_score`.
Json pairings_in_sum(const MatchResults& results);

}  // namespace spar
