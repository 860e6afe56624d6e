// Clocks are played as written, whatever else the machine does.
#include <csignal>
#include <thread>

#include <SQLiteCpp/Database.h>

#include "tests/support/arena.h"
#include "tests/support/catch.h"
#include "worker/process/child.h"

namespace spar {
namespace {

TEST_CASE_METHOD(Arena, "One machine plays the clock as written, whatever its speed was before") {
  arrange(mock("good"), "limit: {movetime: 50ms, nodes: 60}");
  REQUIRE(spar("match m.yaml --cores 1").status == 0);
  // As if the machine had been busy then.
  SQLite::Database(path("spar.db"), SQLite::OPEN_READWRITE)
      .exec("UPDATE runs SET nodes_per_second = 1000");
  const Json extended = spar("match m.yaml --cores 1 --json --set match.games=4").json();
  CHECK_THAT(heard("go ").back(), EndsWith("movetime 50"));
  CHECK(extended["games"] == 4);
  CHECK_THAT(spar("export 1 --format pgn").out, !says("ScaleFactor"));
}

TEST_CASE_METHOD(Arena, "A factor on the clocks is in the status and the games") {
  const Json summary =
      match(mock("good"), "limit: {movetime: 5s, nodes: 60}\nscale_clocks: 1000").json();
  CHECK_THAT(heard("go ").back(), EndsWith("movetime 500"));
  CHECK(summary["clock_scales"] == Json{{"min", 0.1}, {"max", 0.1}});
  CHECK_THAT(spar("status 1").out, says("Clocks were scaled by 0.1 "));
  CHECK(games().at(0)["clock_scale"] == 0.1);
  CHECK_THAT(spar("export 1 --format pgn").out, says("[ScaleFactor \"0.1\"]"));
}

TEST_CASE_METHOD(Arena, "The increment is on the clock before the first move") {
  REQUIRE(match(mock("good"), "limit: {clock: 5+2, nodes: 60}").status == 0);
  CHECK_THAT(heard("go ").front(), StartsWith("p1time 7000 p2time 7000 p1inc 2000"));
}

TEST_CASE_METHOD(Arena, "Nobody loses on time while spar is suspended") {
  // Either kind of player always has 400 ms to spare, and a suspension is longer than its clock.
  arrange(GENERATE(std::string("{name: one}"), mock("good")),
          "limit: {clock: 0.6+0, movetime: 4ms}\ntime_margin: 400ms\nrules: {max_plies: 60}\n"
          "match: {games: 6}");
  Process run(*this, words("match m.yaml --cores 1 --json"));
  run.await_log("joined");
  for (int stop = 0; stop < 2; ++stop) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    run.signal(SIGSTOP);
    std::this_thread::sleep_for(std::chrono::milliseconds(700));
    run.signal(SIGCONT);
  }
  const Outcome outcome = run.wait();
  INFO(outcome.err);
  CHECK(outcome.json()["faults"] == 0);
}

TEST_CASE("A suspension is left out of an engine's time also when it falls between two waits") {
  const std::atomic<bool> never{false};
  Child child({.file = "/bin/cat", .folder = "/"}, Terminal::kKeep, never);
  const Instant began = child.now();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  CHECK(child.now() == began);
}

TEST_CASE_METHOD(Arena, "An engine does not lose on time for waiting for a core") {
  if (!std::filesystem::exists("/proc/self/schedstat")) return;
  // It shares one core with four others for every move, and needs a third of its time for itself.
  // It waits for no new process, whose wait for the core spar could not see.
  write_script("crowded", R"sh(
ran() { read -r ns _ </proc/$$/schedstat; }
taskset -cp "$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')" $$ >/dev/null
while read -r line; do
  case $line in go*)
    rivals=
    for _ in 1 2 3 4; do while kill -0 $$; do :; done & rivals="$rivals $!"; done
    ran; end=$((ns + 60000000))
    while ran; [ "$ns" -lt $end ]; do :; done
    kill $rivals
  esac
  echo "$line"
done)sh");
  write_script("engine", fmt::format("./crowded | {} loa good", kMockEngine));
  const Json summary = match("{name: crowded, command: ./engine, time_margin: 0ms}",
                             "limit: {movetime: 200ms, nodes: 60}\nrules: {max_plies: "
                             "2}\nstart_from: {random_plies: 0}")
                           .json();
  CHECK(summary["faults"] == 0);
  // Against the built-in engine, the wait is not even charged.
  CHECK(games().at(0)["milliseconds"][0] <= 200);
}

}  // namespace
}  // namespace spar
