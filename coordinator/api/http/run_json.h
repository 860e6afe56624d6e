// What the dashboard and a report show of a stored run. See docs/api.md. None of it takes longer
// for a run of more games.
#pragma once

#include "coordinator/views/json.h"

namespace spar {

class StoredRun;

// Its status, with its config, history and square tables.
Json run_json(const StoredRun& run, bool has_writer);
// For polling: without what grows with its parameters or options, and with its test's stages.
Json brief_json(const StoredRun& run, bool has_writer);
Json config_json(const StoredRun& run);

// These two throw InputError if the run has no such thing.
Json commit_message_json(const StoredRun& run);
Json weight_files_json(const StoredRun& run);

}  // namespace spar
