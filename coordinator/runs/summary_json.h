// Summaries as `--json` prints them, the APIs send them and the store keeps them.
#pragma once

#include "coordinator/model/listing.h"
#include "coordinator/views/json.h"

namespace spar {

void map_fields(PlayerSetup& player, JsonFields& field);
void map_fields(Summary& summary, JsonFields& field);
void map_fields(RunStatus& status, JsonFields& field);
void map_fields(Ban& ban, JsonFields& field);
void map_fields(WorkerStatus& status, JsonFields& field);
void map_fields(FleetStatus& fleet, JsonFields& field);
void map_fields(StoreStatus& status, JsonFields& field);
void map_fields(RunEntry& entry, JsonFields& field);
void map_fields(RunList& list, JsonFields& field);

}  // namespace spar
