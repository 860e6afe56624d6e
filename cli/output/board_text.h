#pragma once

#include <string>

#include "engine/rules/diagram.h"

namespace spar {

// Any game's valid position, for the terminal. If `is_turned`, the last rank is at the bottom.
std::string draw_position(const Diagram& diagram, bool is_turned = false);

}  // namespace spar
