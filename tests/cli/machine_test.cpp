#include "cli/cores.h"
#include "cli/network.h"
#include "cli/output_file.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace spar {
namespace {

TEST_CASE("The tightest control-group quota limits the cores") {
  const Scratch root;
  CHECK_FALSE(quota_in_cores(root.path(), "a/b"));
  root.write("cpu/cpu.cfs_quota_us", "800000\n");
  root.write("cpu/cpu.cfs_period_us", "100000\n");
  CHECK(quota_in_cores(root.path(), "") == 8);
  root.write("a/cpu.max", "250000 100000\n");
  root.write("a/b/cpu.max", "max 100000\n");
  CHECK(quota_in_cores(root.path(), "a/b") == 3);
}

TEST_CASE("Only loopback addresses can be listened on") {
  CHECK(listen_address("LocalHost:80").host == "127.0.0.1");
  CHECK(listen_address("127.9.9.9:0").port == 0);
  CHECK(listen_address("[::1]:7727").host == "[::1]");
  for (const char* open : {"0.0.0.0:1", "[::]:1", "192.0.2.1:1", "127.0.0.1.example:1"}) {
    CHECK_THAT(refusal([&] { return listen_address(open); }), says("only a loopback address"));
  }
  for (const char* malformed : {"7727", ":7727", "::1:7727", "unix:/tmp/socket", "a b:1"}) {
    CHECK_THAT(refusal([&] { return connect_address(malformed); }), says("--connect"));
  }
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
