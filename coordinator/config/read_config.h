#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "coordinator/config/config.h"
#include "coordinator/config/node.h"

namespace spar {

// Both throw InputError, with file and line, for anything that a run could stumble over later.
// `kind` is the command that will run the config, and `listed` this machine's --engines file.
Config read_config(const Node& root, std::string_view kind, const EngineList& listed = {});
Config load_config(const std::filesystem::path& file, std::string_view kind,
                   std::span<const std::string> overrides, const EngineList& listed = {});

}  // namespace spar
