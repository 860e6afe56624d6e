#pragma once

#include <filesystem>
#include <optional>

namespace spar {

inline constexpr int kMostCores = 4096;

// The cores that this process may use: its affinity mask, capped by its control group's quota.
int usable_cores();

// The tightest CPU quota, rounded up, on `group` or its parents in the cgroup tree at `root`.
std::optional<int> quota_in_cores(const std::filesystem::path& root, std::filesystem::path group);

}  // namespace spar
