// The --engines file: all that a worker may start. Everything here throws InputError.
#pragma once

#include <filesystem>
#include <string>

#include "coordinator/config/node.h"
#include "engine/base/listed_engine.h"

namespace spar {

EngineList load_engines(const std::filesystem::path& file);

// The keys `command`, `args` and `dir` of a map, which a player has too.
Program read_program(const Node& node);

// Returns `name`, which was written at `node`, if it is safe as the name of a folder.
std::string read_engine_name(const Node& node, const std::string& name);

bool is_engine_name(const std::string& name);

}  // namespace spar
