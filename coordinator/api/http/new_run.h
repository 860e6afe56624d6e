#pragma once

#include "coordinator/api/http/api_call.h"
#include "coordinator/api/http/backend.h"

namespace spar {

// For POST /api/runs; see docs/api.md. No word of the caller's names a file on this machine: a run
// gets only the files of a preset that the coordinator offers, or of a run that was submitted.
Json submit_from_page(const Backend& backend, const ApiCall& call);

}  // namespace spar
