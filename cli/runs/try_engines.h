#pragma once

#include "coordinator/store/start_run.h"
#include "engine/base/listed_engine.h"

namespace spar {

// Starts each external player whose program is on this machine, and checks its options and the
// tune's parameters, in all stages, so that a mistake is told with its file and line before the
// store is touched. A parameter without a type becomes an int if its option is a spin. Throws
// InputError, also if the `cores` of this machine could not play the run. Returns a hash of what
// each wrapper has started.
Stamps try_engines(Config& config, const EngineList& listed, int cores);

// `listed`, and the config's own commands, which its user has thereby listed for the local worker.
EngineList with_commands(EngineList listed, const Config& config);

}  // namespace spar
