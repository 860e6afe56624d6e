#pragma once

#include "coordinator/config/config.h"
#include "coordinator/store/store.h"

namespace spar {

// Drops the run's games that barred workers played and nobody confirmed, and all that rested on
// them. If there were any, the run gets a new key, since games now being played may be of the old
// course.
void roll_back(Store& store, RunRow& row, const Config& config);

}  // namespace spar
