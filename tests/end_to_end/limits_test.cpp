// Bounds on memory. Files that would take gigabytes to hold are refused by a spar that may not have
// them.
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

#ifndef __SANITIZE_ADDRESS__
TEST_CASE_METHOD(Shell, "Many short games, each with new engines, do not swell the heap") {
  write("short.yaml",
        "{game: loa, rules: {max_plies: 16}, limit: {depth: 1}, players: [{}, {}], "
        "match: {games: 20000}}");
  // A process that has ended has no such line.
  const std::string script = R"("$0" match short.yaml --cores 1 >/dev/null &
    while grep -s VmHWM /proc/$!/status; do sleep 0.02; done | tail -n 1; wait $!)";
  const Outcome outcome = Process(*this, {"-c", script, kSpar}, {}, "/bin/sh").wait();
  REQUIRE(outcome.status == 0);
  CHECK(parse_integer("kilobytes", split_words(outcome.out).at(1), 0, 1 << 30) < 90'000);
}
#endif

}  // namespace
}  // namespace spar
