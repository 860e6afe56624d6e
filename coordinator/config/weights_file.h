// Weights as users see them: a YAML map of name to value.
#pragma once

#include <string>

#include "coordinator/config/node.h"
#include "coordinator/json.h"
#include "engine/game/game_info.h"

namespace spar {

struct SourcedWeights {
  Weights weights;
  std::string source;  // For people.
};

// Reads `tuned`, `plain`, the path of a file that holds a map, or a map. The weights that a map
// does not name come from its key `base`, which is any of these again, and are otherwise 0.
// Throws InputError.
SourcedWeights read_weights(const Node& node, const GameInfo& game);

Json weights_json(const Weights& weights, const GameInfo& game);

// The text of a weights file, from a JSON object of names and values.
std::string weights_yaml(const Json& weights);

}  // namespace spar
