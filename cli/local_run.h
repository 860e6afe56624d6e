// What the commands that play a run share: a coordinator and a worker in one process.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "coordinator/config/config.h"
#include "coordinator/json.h"
#include "engine/external/listed_engine.h"

namespace spar {

// CONFIG, --set and --fresh.
std::vector<Option> config_options();
// Those, and all others that the functions below read.
std::vector<Option> local_run_options();

Config config_of(const Arguments& arguments, std::string_view kind, const EngineList& listed);

// Logs who plays, and warns of what is unwise.
void describe(const Config& config);
bool warn_if_window_is_narrow(const Config& config, std::int64_t cores);

// With --json, a failed run's summary is printed first.
void throw_if_failed(const Json& summary, const Arguments& arguments);

// Starts or resumes the run, plays it to its end, and returns its summary. Throws InputError only
// before it has changed the store, and Interrupted on a signal.
Json run_locally(const Config& config, const EngineList& listed, const Arguments& arguments);

}  // namespace spar
