#include "worker/builds/bench.h"

#include "tests/support/catch.h"
#include "worker/bench_speeds.h"

namespace spar {
namespace {

TEST_CASE("A bench count is found in the usual forms") {
  for (const char* line : {"Nodes searched  : 3548023",
                           "3548023 nodes 1200000 nps",
                           "Bench: 3,548,023",
                           "OVERALL: 3548023 nodes 99 nps",
                           "Nodes: 3548023 | NPS: 9",
                           "Time: 1115 Nodes: 3548023 NPS: 99",
                           "time 1115 nodes 3548023 nps 99",
                           "Bench 13: 3548023 nodes",
                           "Bench 13: 3548023 nodes 99 nps",
                           "info nodes 3548023 nps 99",
                           "info time 5 nodes 3548023 nps 99",
                           "3548023 nodes; 99 nps",
                           "3548023 nodes;",
                           "Searched 3,548,023 nodes.",
                           "info string 3548023 nodes, 1.5 s",
                           "bench depth 13 nodes 3548023 nps 99",
                           "nodes=3548023,nps=99",
                           "99 nodes per second (3548023 nodes)",
                           "Positions 50 Nodes 3548023 NPS 99",
                           "Total time (ms) 1234 nodes 3548023 nps 99",
                           "3548023 nodes 99 nps 13 ms",
                           "Searched 3548023 positions"}) {
    CHECK(bench_count_in(line) == 3'548'023);
  }
  for (const char* line :
       {"Nodes/second    : 1200000", "info depth 5 time 3 nodes 77", "", "nodes",
        "Bench 13:", "bench 13 finished", "Bench: 900 ms", "Positions searched: 50", "1.5 nodes"})
    CHECK_FALSE(bench_count_in(line));
}

TEST_CASE("A bench's speed is found in the usual forms") {
  for (const char* line :
       {"Nodes/second    : 1200000", "3548023 nodes 1200000 nps", "Nodes: 3548023 | NPS: 1,200,000",
        "time 1115 nodes 3548023 nps 1200000", "info nodes 3548023 nps 1200000 time 5",
        "3548023 nodes 1200000 nps 13 ms", "1200000 nodes per second (3548023 nodes)",
        "OVERALL: 1115 ms 3548023 nodes 1200000.2 nps", "nodes=3548023,nps=1200000"}) {
    CAPTURE(line);
    CHECK(bench_speed_in(line) == 1'200'000);
  }
  for (const char* line :
       {"info depth 5 nodes 77 nps 99", "Nodes searched: 77", "nps", "77 nodes 0 nps"})
    CHECK_FALSE(bench_speed_in(line));
}

TEST_CASE("A commit's message gives its bench as authors write it, and not by chance") {
  for (const char* line :
       {"Bench: 1234567", "bench 1234567", "BENCH=1,234,567", "Bench : 1234567 (was 7)",
        "Tweak LMR, bench 1234567", "Tweak LMR (bench 1234567)", "Bench: 1234567.",
        "old bench: 7, new bench: 1234567", "bench 1234567 on x86\r", "Bench: 1 234 567",
        "**Bench**: `1234567`", "Bench: 1.234.567", "Bench: 7654321 -> 1234567",
        "Bench: 1234567 900 ms"}) {
    CAPTURE(line);
    CHECK(bench_count_in_message(line) == 1'234'567);
  }
  for (const char* line : {"Make bench 13 faster", "Bench 20% faster", "bench: 1.5x", "Workbench 7",
                           "Bench 3 times", "Raise the depth of bench: 13 -> 14", "Bench:"}) {
    CAPTURE(line);
    CHECK_FALSE(bench_count_in_message(line));
  }
}

TEST_CASE("All cores bench at first, one now and then, and one odd bench changes nothing") {
  using std::chrono::seconds;
  BenchSpeeds speeds(10);
  const Instant start;
  const auto speed = [&] { return speeds.lease_request(start).bench_speeds().at(1); };
  CHECK((speeds.is_due(1, start) && speeds.is_due(1, start)));
  for (const int measured : {100, 100, 50}) speeds.add(1, measured, seconds(4), start);
  CHECK(speed() == 100);
  CHECK_FALSE(speeds.is_due(1, start + seconds(19)));
  CHECK(speeds.is_due(1, start + seconds(20)));
  CHECK_FALSE(speeds.is_due(1, start + seconds(21)));
  speeds.add(1, 50, seconds(4), start);
  CHECK(speed() == 50);
  CHECK(speeds.lease_request(start + std::chrono::hours(1)).bench_speeds().empty());
}

}  // namespace
}  // namespace spar
