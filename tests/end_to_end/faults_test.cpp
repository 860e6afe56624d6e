// Engines that misbehave: tests/mocks/mock_engine.cpp.
#include <csignal>
#include <fstream>

#include "tests/support/arena.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"

namespace spar {
namespace {

using Lines = std::vector<std::string>;

// One that waits to be reaped is dead too.
bool is_alive(const std::string& process) {
  std::string stat;
  std::getline(std::ifstream("/proc/" + process + "/stat"), stat);
  return !stat.empty() && stat.find(") Z") == std::string::npos;
}

TEST_CASE_METHOD(Arena, "An engine's quirks change neither its games nor its scores") {
  const std::string habit = GENERATE("crlf", "ponder", "readyok", "twice", "bounds", "multipv",
                                     "chatter", "stderr", "one-game");
  INFO(habit);
  const Json expected = match("{name: mock}").json();
  const Json built_in = games().at(0);
  const Json summary = match(mock(habit)).json();
  CHECK(summary["digest"] == expected["digest"]);
  CHECK(summary["matches"][0]["faults"] == 0);
  const Json external = games().at(0);
  CHECK(external["depths"] == built_in["depths"]);
  CHECK(external["scores"][0] == built_in["scores"][0]);
}

TEST_CASE_METHOD(
    Arena,
    "A fault loses its game, is counted by cause, keeps its last lines, and restarts the engine") {
  struct Case {
    const char* habit;
    const char* keys;
    const char* cause;
    const char* report;
  };
  const Case each = GENERATE(
      Case{"crash", "", "crash", "mock exited with status 3"},
      Case{"signal", "", "crash", "mock was killed by SIGKILL"},
      Case{"illegal", "", "illegal_move", "'a1a1}' is not a move"},
      Case{"none", "", "illegal_move", "gave no move"},
      Case{"hang", "timeout: 2s", "hang", "gave no move in 2s"},
      Case{"flood", "timeout: 2s", "hang", "gave no move in 2s"},
      Case{"hang", "limit: {nodes: 60, clock: 1}", "hang", "nor when told to stop"},
      Case{"slow", "limit: {nodes: 60, clock: 1}", "time", "lost on time"},
      Case{"slow", "limit: {nodes: 60, movetime: 1ms}, time_margin: 1s", "time", "lost on time"});
  INFO(each.habit << " " << each.keys);
  const Outcome outcome = match(mock(each.habit, each.keys));
  const Json result = outcome.json()["matches"][0];
  CHECK(result["losses"] == 2);
  CHECK(result["faults"] == 2);
  CHECK(result["faults_by_player"] == Json{{"mock", {{each.cause, 2}}}});
  CHECK_THAT(outcome.err, says(each.report));
  // Once to try it, and once for each game.
  CHECK(heard("started ").size() == 3);
  for (const Json& game : games()) {
    CHECK(game["ending"] == each.cause);
    CHECK_THAT(game["fault"][0].get<std::string>(), says(each.report));
    CHECK(game["fault"].size() > 3);
  }
  write("g.pgn", spar("export 1 --format pgn").out);
  CHECK(json_lines(spar("replay loa g.pgn --strict --json").out).at(1)["result"] == "1-0");
}

TEST_CASE_METHOD(Arena, "The last words of a crashed engine are kept, as harmless text") {
  REQUIRE(match(mock("crash")).status == 0);
  const std::string faults = spar("export 1 --format faults").out;
  CHECK_THAT(faults, says("  > go nodes 60\n  ! assertion failed \\xff\\x1b[2J\n"));
  CHECK_THAT(spar("status 1").out, says("mock lost by crash 2"));
}

TEST_CASE_METHOD(Arena,
                 "An engine that fails again and again stops the run, which can be resumed") {
  const Outcome stopped = match(mock("crash"), "match: {games: 1000}");
  CHECK(stopped.status == 1);
  CHECK_THAT(Json::parse(stopped.out)["failure"]["message"], says("10 games in a row"));
  CHECK_THAT(stopped.err, says("mock has lost 10 games in a row"));
  CHECK_THAT(stopped.err, says("assertion failed"));
  const Json status = spar("status 1 --json").json();
  CHECK(status["state"] == "failed");
  CHECK(status["games"] == 10);
  CHECK(games().size() == 10);
  CHECK(match(mock("crash"), "match: {games: 12}").json()["resumed_games"] == 10);
}

TEST_CASE_METHOD(Arena, "So does one that fails in every other game, or hangs between games") {
  CHECK_THAT(match(mock("even-crash"), "match: {games: 1000}").err,
             says("mock has lost 20 of its last 50 games"));
  CHECK_THAT(match(mock("tired", "timeout: 1s"), "match: {games: 1000}").err,
             says("mock keeps hanging between games"));
}

TEST_CASE_METHOD(Arena, "The faults of a run that is no match are counted too") {
  write("o.yaml", "game: loa\nlimit: {nodes: 30}\nopenings: {games: 9, plies: 1}\nplayers: [" +
                      mock("crash") + "]");
  CHECK(spar("openings o.yaml --json").json()["faults_by_player"] ==
        Json{{"mock", {{"crash", 9}}}});
  CHECK_THAT(spar("status 1").out, says("These results include 9 games that ended by a fault"));
}

TEST_CASE_METHOD(Arena, "A longer timeout makes a new run, without the losses of the shorter one") {
  CHECK(match(mock("good", "timeout: 100s")).json()["run"] == 1);
  CHECK(match(mock("good", "timeout: 200s")).json()["run"] == 2);
}

TEST_CASE_METHOD(Arena, "A worker whose engine cannot start leaves the run to those whose can") {
  write_script("engine", fmt::format("exec '{}' loa $HABIT", kMockEngine));
  write("engines.yaml", "mine: {command: ./engine}");
  arrange("{engine: mine}", "match: {games: 1000000}");
  Process coordinator(*this, words("match m.yaml --cores 0"));
  const auto worker =
      words("worker --cores 1 --engines engines.yaml --connect " + coordinator.address());
  const Process good(*this, worker, {"HABIT=good"});
  coordinator.await_log("joined with");
  CHECK(Process(*this, worker, {"HABIT=stillborn"}).wait().status == 1);
  coordinator.await_log("cannot play: cannot start");
  coordinator.signal(SIGINT);
  CHECK(coordinator.wait().status == -SIGINT);
  CHECK(spar("status 1 --json").json()["state"] == "stopped");
}

TEST_CASE_METHOD(
    Arena, "An engine that cannot start or lacks an option plays no game, and makes no store") {
  write("plain", "not a program");
  std::filesystem::permissions(write("text", "echo no shell reads this"),
                               std::filesystem::perms::owner_all);
  const auto [player, message] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"{command: ./absent}", "there is no program './absent'"},
      {"{command: ./plain}", "chmod +x"},
      {"{command: ./text}", "Exec format error"},
      {"{command: 'true; touch spar.db'}", "there is no program"},
      {mock("stillborn"), "cannot load the network"},
      {mock("mute", "timeout: 100ms"), "did not answer `ugi` with `ugiok`"},
      {mock("good", "options: {Mock Stile: Wild}"), "did you mean 'Mock Style'"},
      {mock("good", "options: {Mock Move Overhead: 101}"), "100"},
      {mock("good", "options: {Mock Note: \"a\\nquit\"}"), "one line"},
      {mock("good", "options: {\"Mock Clear\\nquit\": }"), "one line"},
      {mock("good", "options: {Threads: 1, threads: 1}"), "the same option"},
      {mock("good", "options: {Threads: 2}"), "needs 2 cores"},
  }));
  const Outcome outcome = match(player);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, says(message));
  if (message != "needs 2 cores") CHECK_THAT(outcome.err, says("m.yaml:5: "));
  CHECK_FALSE(std::filesystem::exists(path("spar.db")));
}

TEST_CASE_METHOD(Arena, "An engine that cannot start on a worker stops the run, and is no draw") {
  write("engines.yaml",
        fmt::format("mine: {{command: '{}', args: [loa, stillborn]}}", kMockEngine));
  arrange("{name: new, engine: mine}");
  Process coordinator(*this, words("match m.yaml --cores 0"));
  CHECK(spar("worker --engines engines.yaml --connect " + coordinator.address()).status == 1);
  const Outcome outcome = coordinator.wait();
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, says("cannot start new: it exited with status 3"));
  CHECK_THAT(outcome.err, says("! cannot load the network"));
  CHECK(games().empty());
}

TEST_CASE_METHOD(Arena, "No engine outlives spar, nor does anything that it started") {
  const int signal = GENERATE(SIGKILL, SIGINT);
  arrange(mock("parent", "timeout: 1000s"));
  Process running(*this, words("match m.yaml --cores 1"));
  await("the engine to freeze",
        [&] { return heard("go ").size() == 3 && heard("started ").size() >= 3; });
  const Lines processes = heard("started ");
  REQUIRE(is_alive(processes.back()));
  running.signal(signal);
  CHECK(running.wait().status == -signal);
  for (const std::string& process : processes)
    await("process " + process + " to die", [&] { return !is_alive(process); });
  CHECK(games().empty());
}

TEST_CASE_METHOD(Arena, "check-engine passes a good engine, and names what a bad one gets wrong") {
  const auto [habit, check, verdict] =
      GENERATE(Catch::Generators::table<std::string, std::string, std::string>({
          {"good", "a whole game", "ok"},
          {"stillborn", "handshake", "failed"},
          {"twice", "one bestmove", "failed"},
          {"illegal", "a whole game", "failed"},
          {"liar", "a whole game", "failed"},
          {"scoreless", "score", "warning"},
      }));
  const Outcome outcome =
      run_spar(*this, {"check-engine", "--game", "loa", "--json", kMockEngine, "loa", habit});
  INFO(outcome.out);
  const Json checks = Json::parse(outcome.out)["checks"];
  const auto found =
      std::ranges::find(checks, Json(check), [](const Json& each) { return each["check"]; });
  REQUIRE(found != checks.end());
  CHECK((*found)["verdict"] == verdict);
  if (verdict == "failed") CHECK(outcome.status == 1);
}

}  // namespace
}  // namespace spar
