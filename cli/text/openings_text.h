#pragma once

#include <string>

#include "coordinator/json.h"

namespace spar {

inline constexpr int kUsualTop = 3;

// An opening table as a tree. It shows every first move, and below that the `top` leading moves of
// each line and face; all of them if `top` is 0.
std::string openings_text(const Json& summary, int top);

}  // namespace spar
