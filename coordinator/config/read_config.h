#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "coordinator/config/config.h"
#include "coordinator/config/node.h"
#include "coordinator/config/submission.h"
#include "engine/external/listed_engine.h"

namespace spar {

// Both throw InputError, with file and line, for anything that a run could stumble over later.
// `kind` is the command that will run the config, or empty for any; `listed` is this machine's
// --engines file.
Config read_config(const Node& root, std::string_view kind, const EngineList& listed = {});
Config load_config(const std::filesystem::path& file, std::string_view kind,
                   std::span<const std::string> overrides, const EngineList& listed = {});

// Checks a config as a coordinator will, and gathers the files that it reads.
std::pair<Submission, Config> pack_config(const std::filesystem::path& file,
                                          std::vector<std::string> overrides);
// Reads nothing from the disk but the programs that are `listed`.
Config unpack_config(const Submission& submission, const EngineList& listed = {});

}  // namespace spar
