// Files that would take gigabytes to hold are refused by a spar that may not have them.
#include <fmt/core.h>

#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/shell.h"

namespace spar {
namespace {

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

struct Capped : Shell {
  [[nodiscard]] std::string why(const std::string& command) const {
#ifdef __SANITIZE_ADDRESS__
    const std::string cap;  // It reserves terabytes.
#else
    const std::string cap = "ulimit -v 262144; ";
#endif
    const Outcome outcome =
        Process(*this, {"-c", cap + "exec \"$0\" " + command, kSpar}, {}, "/bin/sh").wait();
    CHECK(outcome.status == 2);
    return outcome.err;
  }
};

TEST_CASE_METHOD(Capped, "Any file that unpacks to four gigabytes is refused") {
  const std::string filler = GENERATE("a", "#\n");
  for (const char* name : {"huge", "huge.csv"})
    write(name, repeated(gzipped(repeated(filler, (1 << 20) / filler.size())), 4096));
  for (const char* command :
       {"match huge", "match match.yaml --engines huge",
        "match match.yaml --set players.new.weights=huge",
        "match match.yaml --set players.new.weights=huge.csv",
        "match match.yaml --set start_from.book=huge", "tune tune.yaml --set tune.parameters=huge",
        "replay loa huge", "worker --connect 127.0.0.1:1 --token-file huge"}) {
    INFO(command);
    CHECK_THAT(why(command), says("is longer than"));
  }
}

TEST_CASE_METHOD(Capped, "YAML that nests or multiplies without end is refused") {
  for (const std::string opening : {"[", "{a: ", "- ", "? ", "&a ["}) {
    INFO(opening);
    write("deep.yaml", repeated(opening, 1'000'000 / opening.size()));
    CHECK_THAT(why("match deep.yaml"), says("deep.yaml") && says("more than"));
  }
  write("wide.yaml", "[" + repeated("a,", 500'000) + "]");
  CHECK_THAT(why("match wide.yaml"), says("more than"));

  std::string laughs = "a0: &a0 [ha]\n";
  for (int i = 1; i < 12; ++i)
    laughs += fmt::format("a{0}: &a{0} [{1}]\n", i, repeated(fmt::format("*a{},", i - 1), 10));
  write("laughs.yaml", laughs);
  CHECK_THAT(why("match laughs.yaml"), says("aliases included"));
}

}  // namespace
}  // namespace spar
