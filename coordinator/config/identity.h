// What makes two configs the same run.
#pragma once

#include <string>
#include <vector>

#include "coordinator/config/config.h"
#include "coordinator/json.h"

namespace spar {

// The config with nothing left to defaults or files, and the engine's signature.
Json resolved_json(const Config& config);

// A hash of a resolved config, without the keys that may change while a run stays itself.
std::string identity_of(const Json& resolved);

// Why this version of spar cannot add games to a run that another began, if it cannot.
std::optional<std::string> why_outdated(const Json& resolved);

// How the identity of `after` differs from that of `before`, as in "limit.nodes: 500 -> 1000".
std::vector<std::string> changes_between(const Json& before, const Json& after);

}  // namespace spar
