// What /proc shows of an engine's process group. Any process or thread may end at any moment.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "engine/base/program.h"

namespace spar {

// Both as folders of /proc.
std::vector<std::filesystem::path> processes_of(pid_t group);
std::vector<std::filesystem::path> threads_of(const std::filesystem::path& process);

// A hash of what a wrapper has started: the programs that run in its group, and the scripts and
// networks that their arguments name, but for the system's own tools. Empty if there is none.
std::string digest_of_started(pid_t group, const Program& wrapper);

}  // namespace spar
