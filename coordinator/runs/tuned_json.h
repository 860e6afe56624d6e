#pragma once

#include "coordinator/config/config.h"
#include "coordinator/json.h"
#include "coordinator/tuning/optimizer.h"

namespace spar {

// The fields `weights`, `start_weights` and `parameters` of a tune, at the optimizer's best.
Json tuned_json(const Config& config, const Optimizer& optimizer);

}  // namespace spar
