// What makes two resolved configs the same run. A run depends on the rules of its game, and on the
// built-in engine only if that plays or guides its openings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coordinator/views/json.h"

namespace spar {

// A hash of the keys that decide its games.
std::string identity_of(const Json& resolved);

// Why this version of spar cannot add games to a run that another began, if it cannot.
std::optional<std::string> why_outdated(const Json& resolved);

// How the identity of `after` differs from that of `before`, as in "limit.nodes: 500 -> 1000".
std::vector<std::string> changes_between(const Json& before, const Json& after);

}  // namespace spar
