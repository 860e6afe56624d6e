// A preset is a config without players. Both functions throw InputError.
#pragma once

#include <cstddef>
#include <string>

#include "coordinator/config/node.h"

namespace spar {

// The config, laid over the preset that its key `preset` names, if it has that.
Node with_preset(Node config);

// Null unless the config has `match.then`.
const Node* next_preset(const Node& config);
// The config of the stage that follows if its player at `index`, named `winner`, wins against the
// last, named `base`: that preset, laid over all but the config's `match` and `seed`.
Node next_stage_of(const Node& config, std::size_t index, const std::string& winner,
                   const std::string& base);

}  // namespace spar
