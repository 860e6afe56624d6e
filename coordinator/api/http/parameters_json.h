// The parameters of a tune, a page at a time. See docs/api.md.
#pragma once

#include <cstdint>
#include <string>

#include "coordinator/api/http/api_call.h"

namespace spar {

class StoredRun;

struct ParameterQuery {
  std::string search;
  std::string sort;
  std::int64_t from = 0;
  bool is_for_report = false;  // If so, it gets them all, each with its path.
};

ParameterQuery parameter_query_of(const ApiCall& call);
// Throws InputError unless the run is a tune with results.
Json parameters_json(const StoredRun& run, const ParameterQuery& query);

}  // namespace spar
