#include "cli/cores.h"
#include "cli/output_file.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "worker/address.h"
#include "worker/endpoint.h"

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
