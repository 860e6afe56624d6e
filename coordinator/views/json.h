// Declares Json cheaply. Sources that use it include <nlohmann/json.hpp> too.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace spar {

// Keeps its keys in the order they were added, which is the order people read them in.
using Json = nlohmann::ordered_json;

class JsonFields;

}  // namespace spar
