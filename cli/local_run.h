// What the commands that play a run share: a coordinator and a worker in one process.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "coordinator/config/config.h"
#include "coordinator/json.h"

namespace spar {

// The options that the functions below read.
std::vector<Option> local_run_options();

Config config_of(const Arguments& arguments, std::string_view kind);

// Starts or resumes the run, plays it to its end, and returns its summary. Throws InputError only
// before it has changed the store, and Interrupted on a signal.
Json run_locally(const Config& config, const Arguments& arguments);

}  // namespace spar
