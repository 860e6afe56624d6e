// The players of a match that has no config, but a word for each.
#pragma once

#include <span>
#include <string>

#include "coordinator/views/json.h"

namespace spar {

// For NAME or NAME@REF. A ref may have slashes.
Json listed_player(const std::string& word);
// Gives them other names, if two have the same.
void name_apart(Json& players, std::span<const std::string> words);

}  // namespace spar
