#pragma once

#include <string_view>

namespace spar {

// Returns the cursor to the start of its line, and erases the line.
inline constexpr std::string_view kEraseLine = "\r\x1b[K";

// Whether standard error is a terminal that can redraw a line.
bool has_live_terminal();

// Whether standard output is such a terminal, and NO_COLOR is not set.
bool may_use_colour();

// Sends spdlog's messages to standard error.
void start_log();

}  // namespace spar
