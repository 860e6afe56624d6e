// What a config may change in the stored runs that it finds.
#pragma once

#include <string>
#include <vector>

#include "coordinator/runs/resolved_config.h"
#include "coordinator/store/start_run.h"

namespace spar {

// A stored run, and what a config of the same identity would make of it.
struct Repeat {
  RunRow stored;
  RunRow again;
};

StoredConfig limits_of(const RunRow& row);

bool is_submitted_by_another(const RunRow& stored, const StartOptions& options);

// Whether it would end before games that it has played, and so without the verdict that they gave.
bool loses_games(const Store& store, const Repeat& repeat);

// The later stages of its test that are in the queue, in whichever ways it has gone on.
std::vector<RunRow> queued_after(const Store& store, const RunRow& run);

// For people: what would change in these stages of one test. Throws InputError rather than rename,
// shorten or abandon a stage in the queue, or let a submission change somebody else's.
std::string check_edits(const Store& store, const std::vector<Repeat>& stages,
                        const StartOptions& options);

}  // namespace spar
