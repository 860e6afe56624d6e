#pragma once

#include <string>
#include <string_view>

namespace spar {

// Any game's valid position, for the terminal. If `is_turned`, the last rank is at the bottom.
std::string draw_position(std::string_view text, bool is_turned = false);

}  // namespace spar
