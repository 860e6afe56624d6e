#pragma once

#include "coordinator/config/config.h"
#include "engine/external/listed_engine.h"

namespace spar {

// Starts each external player whose program is on this machine, and checks its options and the
// tune's parameters, so that a mistake is told with its file and line before the store is touched.
// Throws InputError, also if the `cores` of this machine could not play the run.
void try_engines(const Config& config, const EngineList& listed, int cores);

// `listed`, and the config's own commands, which its user has thereby listed for the local worker.
EngineList with_commands(EngineList listed, const Config& config);

}  // namespace spar
