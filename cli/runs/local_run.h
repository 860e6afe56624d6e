// What the commands that play a run share: a coordinator and a worker in one process.
#pragma once

#include <string_view>
#include <vector>

#include "cli/runs/run_result.h"
#include "engine/base/input_file.h"
#include "engine/base/listed_engine.h"

namespace spar {

// CONFIG, --set and --fresh.
std::vector<Option> config_options();
// Those, and all others that the functions below read.
std::vector<Option> local_run_options();

// That of `file`, or of CONFIG, with its branches and tags resolved. Both throw InputError.
Config config_of(const InputFile& file, const Arguments& arguments, std::string_view kind,
                 const EngineList& listed);
Config config_of(const Arguments& arguments, std::string_view kind, const EngineList& listed);

// Logs who plays, and warns of what is unwise.
void describe(const Config& config);
// As in RunKind.
bool warn_of_idle_cores(const Config& config, std::int64_t cores);

// Starts or resumes the run, plays it and its later stages to their end, and returns the result.
// Throws InputError only before it has changed the store, and Interrupted on a signal.
RunResult run_locally(Config config, const EngineList& listed, const Arguments& arguments);

}  // namespace spar
