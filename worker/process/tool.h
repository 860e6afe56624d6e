#pragma once

#include <atomic>
#include <functional>
#include <string_view>

#include "engine/base/program.h"
#include "engine/base/time.h"

namespace spar {

// Runs a program to its end, and calls `visit` with each line of its output and errors. Throws
// DetailedError unless it exits with status 0 within `patience`, and Abandoned once `stop` is set.
void run_tool(const Program& program, Duration patience, const std::atomic<bool>& stop,
              const std::function<void(std::string_view)>& visit = {});

// For messages.
std::string command_text(const Program& program);

}  // namespace spar
