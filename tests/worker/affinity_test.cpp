#include "worker/process/affinity.h"

#include <fmt/core.h>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "worker/process/child.h"

namespace spar {
namespace {

TEST_CASE_METHOD(Scratch, "Every physical core gets a game before any gets two") {
  for (int cpu = 0; cpu < 6; ++cpu) {
    const std::string folder = fmt::format("cpu{}/topology", cpu);
    std::filesystem::create_directories(path(folder));
    write(folder + "/thread_siblings_list", fmt::format("{}-{}\n", cpu / 2 * 2, (cpu / 2 * 2) + 1));
  }
  CHECK(whole_cores_first(std::vector{0, 1, 2, 3, 4, 5}, path()) == std::vector{0, 2, 4, 1, 3, 5});
  // The sibling of 3 is not ours, and nothing is known of 7.
  CHECK(whole_cores_first(std::vector{0, 1, 3, 7}, path()) == std::vector{0, 3, 7, 1});
}

TEST_CASE("An engine inherits its game's cores, and can be moved to those of the next") {
  const std::vector<int> all = allowed_cpus();
  const std::atomic<bool> never = false;
  std::optional<Child> child;
  {
    const PinnedThread pinned(std::vector{all.front()});
    child.emplace(
        Program{.file = "/bin/sh",
                .args = {"-c", "while read -r x; do grep Cpus_allowed_list /proc/$$/status; done"}},
        Terminal::kKeep, never);
  }
  CHECK(allowed_cpus() == all);
  const auto cpus_of = [](Child& shell) {
    shell.send("");
    return std::string(shell.read_line(shell.now() + std::chrono::minutes(1)).value_or(""));
  };
  CHECK_THAT(cpus_of(*child), EndsWith(fmt::format("\t{}", all.front())));
  pin_group(child->group(), std::vector{all.back()});
  CHECK_THAT(cpus_of(*child), EndsWith(fmt::format("\t{}", all.back())));
}

}  // namespace
}  // namespace spar
