#include "worker/process/affinity.h"

#include <sched.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>
#include <string>
#include <system_error>

#include <fmt/core.h>

#include "worker/process/process_group.h"

namespace spar {
namespace {

bool set_affinity(pid_t thread, std::span<const int> cpus) {
  cpu_set_t set{};
  for (const int cpu : cpus) CPU_SET(cpu, &set);
  return sched_setaffinity(thread, sizeof set, &set) == 0;
}

}  // namespace

std::vector<int> allowed_cpus() {
  cpu_set_t set{};
  sched_getaffinity(0, sizeof set, &set);
  std::vector<int> cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &set)) cpus.push_back(cpu);
  }
  return cpus;
}

std::vector<int> whole_cores_first(std::span<const int> cpus,
                                   const std::filesystem::path& topology) {
  std::map<std::string, int> taken;  // By core.
  std::map<int, int> turns;
  for (const int cpu : cpus) {
    std::string core = std::to_string(cpu);
    std::ifstream(topology / fmt::format("cpu{}/topology/thread_siblings_list", cpu)) >> core;
    turns[cpu] = taken[core]++;
  }
  std::vector<int> ordered(cpus.begin(), cpus.end());
  std::ranges::sort(ordered, {}, [&](int cpu) { return std::pair(turns[cpu], cpu); });
  return ordered;
}

// A thread that has just ended needs no moving.
void pin_group(pid_t group, std::span<const int> cpus) {
  for (const std::filesystem::path& process : processes_of(group)) {
    for (const std::filesystem::path& thread : threads_of(process))
      set_affinity(std::stoi(thread.filename()), cpus);
  }
}

PinnedThread::PinnedThread(std::span<const int> cpus) {
  if (!set_affinity(0, cpus))
    throw std::system_error(errno, std::generic_category(), "cannot pin a game to its cores");
}

PinnedThread::~PinnedThread() { set_affinity(0, before_); }

}  // namespace spar
