#pragma once

#include <string>

#include "coordinator/config/node.h"

namespace spar {

// Applies one `--set PATH=VALUE` to a config. PATH is keys joined by dots; an item of a list is
// picked by its `name` or its place from 0. VALUE is YAML, and `null` removes the key.
// Throws InputError.
void apply_override(Node& config, const std::string& assignment);

}  // namespace spar
