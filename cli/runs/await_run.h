// Waiting for a run at a coordinator. Both outlast a restart of it.
#pragma once

#include <cstdint>

#include "cli/runs/runs_client.h"

namespace spar {

RunStatus await_status(RunsClient& remote, std::int64_t run);

// Shows the run's progress and problems until it has ended or stays blocked, and returns its
// status. Throws if somebody shortens it meanwhile.
RunStatus await_end(RunsClient& remote, const Submitted& submitted);

}  // namespace spar
