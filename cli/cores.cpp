#include "cli/cores.h"

#include <sched.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>

namespace spar {
namespace {

// Version 2 keeps "QUOTA PERIOD" in one file, and version 1 in two. No limit is "max" or -1.
std::optional<int> own_quota(const std::filesystem::path& folder) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    std::ifstream(folder / "cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min<std::int64_t>((quota + period - 1) / period, kMostCores));
}

std::string own_group() {
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with("0::/")) return line.substr(4);
  }
  return "";
}

}  // namespace

std::optional<int> quota_in_cores(const std::filesystem::path& root, std::filesystem::path group) {
  std::optional<int> tightest = own_quota(root);
  for (; group.has_relative_path(); group = group.parent_path()) {
    if (const auto quota = own_quota(root / group)) {
      tightest = std::min(*quota, tightest.value_or(kMostCores));
    }
  }
  return tightest;
}

int usable_cores() {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : static_cast<int>(std::thread::hardware_concurrency());
  return std::clamp(cores, 1, quota_in_cores("/sys/fs/cgroup", own_group()).value_or(kMostCores));
}

}  // namespace spar
