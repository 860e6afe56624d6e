// A run's summary is stored in two parts, since opening lines can run to megabytes.
#pragma once

#include <cstdint>

#include "coordinator/json.h"
#include "coordinator/store/store.h"

namespace spar {

// The fields that begin every summary, as they are before the first game.
Json summary_head(const RunRow& row);

void store_summary(Store& store, std::int64_t run, Json summary);
// Both parts of the summary of a run that has opening lines.
Json read_whole_summary(const Store& store, const RunRow& row);

}  // namespace spar
