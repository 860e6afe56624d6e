// The API's answers about a whole store and its workers. See docs/api.md.
#pragma once

#include "coordinator/api/http/api_call.h"
#include "coordinator/api/http/backend.h"

namespace spar {

Json session_json(const Backend& backend, const ApiCall& call);
Json totals_json(const Backend& backend, const ApiCall& call);
Json runs_json(const Backend& backend, const ApiCall& call);
Json workers_json(const Backend& backend, const ApiCall& call);
Json faults_json(const Backend& backend, const ApiCall& call);

}  // namespace spar
