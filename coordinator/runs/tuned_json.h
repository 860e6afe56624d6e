#pragma once

#include <span>

#include "coordinator/config/config.h"
#include "coordinator/json.h"
#include "coordinator/tuning/finding.h"

namespace spar {

// The fields `weights`, `start_weights` and `parameters` of a tune whose parameters have `values`.
// `findings` has one for each, or none.
Json tuned_json(const Config& config, std::span<const double> values,
                std::span<const Finding> findings);

}  // namespace spar
