// Which processors a thread may run on. They are the kernel's: a core with two hardware threads is
// two of them.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <span>
#include <vector>

namespace spar {

// Those of the calling thread.
std::vector<int> allowed_cpus();

// One of each physical core first, and then the second of each. `topology` has the folders cpuN.
std::vector<int> whole_cores_first(
    std::span<const int> cpus, const std::filesystem::path& topology = "/sys/devices/system/cpu");

// Moves every thread of an engine's process group.
void pin_group(pid_t group, std::span<const int> cpus);

// While this lives, the calling thread keeps to `cpus`, and so does what it starts. Throws
// std::system_error.
class PinnedThread {
 public:
  explicit PinnedThread(std::span<const int> cpus);
  ~PinnedThread();

  PinnedThread(const PinnedThread&) = delete;
  PinnedThread(PinnedThread&&) = delete;
  PinnedThread& operator=(const PinnedThread&) = delete;
  PinnedThread& operator=(PinnedThread&&) = delete;

 private:
  std::vector<int> before_ = allowed_cpus();
};

}  // namespace spar
