#include "cli/arguments/cores.h"
#include "cli/output/output_file.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "worker/client/address.h"
#include "worker/client/endpoint.h"

namespace spar {
namespace {

TEST_CASE("The tightest control-group quota limits the cores") {
  const Scratch root;
  CHECK_FALSE(quota_in_cores(root.path(), "0::/a/b\n"));
  root.write("a/cpu.max", "250000 100000\n");
  root.write("a/b/cpu.max", "max 100000\n");
  CHECK(quota_in_cores(root.path(), "0::/a/b\n") == 3);
  CHECK_FALSE(quota_in_cores(root.path(), "0::/\n"));
}

TEST_CASE("A quota of cgroup v1 is found by the group of the cpu controller, or above it") {
  const Scratch root;
  const auto limit = [&](const std::string& group, const char* quota) {
    root.write("cpu/" + group + "cpu.cfs_quota_us", quota);
    root.write("cpu/" + group + "cpu.cfs_period_us", "100000\n");
  };
  const char* groups = "5:cpuset:/other\n4:cpu,cpuacct:/slurm/job:7/step\n0::/\n";
  limit("", "-1\n");
  limit("other/", "100000\n");
  CHECK_FALSE(quota_in_cores(root.path(), groups));
  // As in a container, which sees its own group as the top.
  limit("", "800000\n");
  CHECK(quota_in_cores(root.path(), groups) == 8);
  limit("slurm/job:7/", "400000\n");
  limit("slurm/job:7/step/", "-1\n");
  CHECK(quota_in_cores(root.path(), groups) == 4);
  limit("slurm/job:7/step/", "150000\n");
  CHECK(quota_in_cores(root.path(), groups) == 2);
}

TEST_CASE("An address is HOST:PORT, and only a true loopback one counts as that") {
  CHECK(Address::read("--listen", "localhost:80").text() == "127.0.0.1:80");
  for (const char* near : {"127.0.0.2:1", "[::1]:7727"})
    CHECK(Address::read("", near).is_loopback());
  for (const char* far : {"0.0.0.0:1", "10.0.0.1:1", "[::]:1", "127.0.0.1.example.org:1"})
    CHECK_FALSE(Address::read("", far).is_loopback());
  for (const char* bad : {"7727", ":7727", "host:0", "host:65536", "unix:/tmp/s:1", "::1:80"})
    CHECK_THAT(refusal([&] { return Address::read("--connect", bad); }), says("--connect"));
}

TEST_CASE("Replacing a file follows a link, and leaves nothing else behind") {
  const Scratch scratch;
  std::filesystem::create_symlink(scratch.write("real", "old"), scratch.path("link"));
  replace_file(scratch.path("link"), "new");
  CHECK(contents_of(scratch.path("real")) == "new");
  CHECK(std::distance(std::filesystem::directory_iterator(scratch.path()), {}) == 2);
}

}  // namespace
}  // namespace spar
