// Weights as users see them: a YAML map of name to value.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "coordinator/config/node.h"
#include "engine/rules/game_info.h"

namespace spar {

struct SourcedWeights {
  BuiltIn setting;
  std::string source;                        // For people.
  std::vector<std::filesystem::path> files;  // Those that were read.
};

// Reads `tuned`, `plain`, the path of a file that holds a map, or a map. The weights that a map
// does not name come from its key `base`, which is any of these again, and are otherwise 0. A
// map may name search constants too, which otherwise have their usual values. Throws InputError.
SourcedWeights read_weights(const Node& node, const GameInfo& game);

}  // namespace spar
