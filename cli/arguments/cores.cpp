#include "cli/arguments/cores.h"

#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <sstream>
#include <thread>
#include <vector>

#include "engine/base/words.h"

namespace spar {
namespace {

// cgroup v2 keeps "QUOTA PERIOD" in one file, and v1 in two. No limit is "max" or -1.
std::optional<int> own_quota(const std::filesystem::path& folder) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min<std::int64_t>((quota + period - 1) / period, kMostCores));
}

// The folders whose quotas limit a process, from its line "ID:CONTROLLERS:PATH". v2 names no
// controllers. A container may have its own group mounted as the top, and then only that exists.
std::vector<std::filesystem::path> group_folders(const std::filesystem::path& root,
                                                 std::string_view line) {
  const auto fields = split(line, ':');
  if (fields.size() < 3) return {};
  const std::string_view controllers = fields[1];
  if (!controllers.empty() && std::ranges::count(split(controllers, ','), "cpu") == 0) return {};
  std::vector folders = {controllers.empty() ? root : root / "cpu"};
  const std::filesystem::path group = line.substr(fields[0].size() + controllers.size() + 2);
  for (const auto& name : group.relative_path()) folders.push_back(folders.back() / name);
  return folders;
}

}  // namespace

std::optional<int> quota_in_cores(const std::filesystem::path& root, std::string_view groups) {
  std::optional<int> tightest;
  for (const std::string_view line : split(groups, '\n')) {
    for (const std::filesystem::path& folder : group_folders(root, line)) {
      if (const auto quota = own_quota(folder))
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
  std::ostringstream groups;
  groups << std::ifstream("/proc/self/cgroup").rdbuf();
  return std::clamp(cores, 1, quota_in_cores("/sys/fs/cgroup", groups.str()).value_or(kMostCores));
}

}  // namespace spar
