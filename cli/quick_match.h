// `spar match NEW OLD ...`: a match between two engines without a config file.
#pragma once

#include <vector>

#include "cli/command.h"
#include "coordinator/config/config.h"
#include "engine/external/listed_engine.h"

namespace spar {

// The options that only the quick form has, beginning with its second engine.
std::vector<Option> quick_match_options();

// The config that the arguments stand for. Throws InputError.
Config quick_match_config(const Arguments& arguments, const EngineList& listed);

}  // namespace spar
