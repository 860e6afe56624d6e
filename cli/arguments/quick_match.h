// `spar match NEW OLD ...` and `spar submit NEW OLD ...`: a match without a config file.
#pragma once

#include <vector>

#include "cli/arguments/command.h"
#include "engine/base/input_file.h"
#include "engine/base/listed_engine.h"

namespace spar {

// The options that only the quick form has, beginning with its further engines.
std::vector<Option> quick_match_options();

// The file CONFIG, or the config that the quick form stands for. `listed` is null for a run that
// is submitted, whose engines only workers know. Throws InputError.
InputFile match_config_file(const Arguments& arguments, const EngineList* listed);

}  // namespace spar
