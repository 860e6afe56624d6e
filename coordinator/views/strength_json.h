// The JSON of statistics, as runs and `spar stats` share it.
#pragma once

#include "coordinator/model/summary.h"
#include "coordinator/stats/sprt.h"
#include "coordinator/views/json.h"

namespace spar {

void map_fields(Strength& strength, JsonFields& field);
void map_fields(Sprt& sprt, JsonFields& field);
void map_fields(SprtState& state, JsonFields& field);
void map_fields(FaultCounts& faults, JsonFields& field);

}  // namespace spar
