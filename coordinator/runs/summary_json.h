// Summaries as `--json` prints them, the APIs send them and the store keeps them.
#pragma once

#include "coordinator/model/summary.h"
#include "coordinator/views/json.h"

namespace spar {

void map_fields(PlayerSetup& player, JsonFields& field);
void map_fields(Summary& summary, JsonFields& field);
void map_fields(RunStatus& status, JsonFields& field);
void map_fields(StoreStatus& status, JsonFields& field);

}  // namespace spar
