// What `spar status --json` prints. `has_writer` is whether a coordinator has the store.
#pragma once

#include "coordinator/json.h"
#include "coordinator/store/store.h"

namespace spar {

class StoredRun;

Json run_status(const Store& store, const RunRow& row, bool has_writer);
// The same without opening lines.
Json brief_status(const StoredRun& run, bool has_writer);

// The fields `runs`, by number and brief, `barred`, and `workers`, which is null.
Json store_status(const Store& store, bool has_writer);

}  // namespace spar
