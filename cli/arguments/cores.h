#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace spar {

inline constexpr int kMostCores = 4096;

// The cores that this process may use: its affinity mask, capped by its cgroup's quota.
int usable_cores();

// The tightest CPU quota, rounded up, on a process's cgroups or their parents. `groups` is
// the text of its /proc/PID/cgroup, and `root` is where the hierarchies are mounted.
std::optional<int> quota_in_cores(const std::filesystem::path& root, std::string_view groups);

}  // namespace spar
