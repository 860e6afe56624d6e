// The daily test: from a branch to a verdict.
#include <csignal>

#include "coordinator/api/access/own_user.h"
#include "tests/support/catch.h"
#include "tests/support/repository.h"
#include "worker/client/address.h"

namespace spar {
namespace {

// The branch fix/search has the tuned weights, and main the plain ones.
struct Branches : Repository {
  Branches() {
    base = commit(100, with_weights("plain"), "Begin\n\nBench: 100");
    git({"-C", "source", "switch", "--quiet", "--create", "fix/search"});
    patch = commit(200, with_weights("tuned"), "Fix the search\n\nOld bench: 100\nBench: 200");
    write("stc.yaml",
          "{game: loa, limit: {nodes: 30}, match: {sprt: {elo0: 0, elo1: 150}, then: ltc.yaml}}");
    write("ltc.yaml",
          "{limit: {nodes: 60}, options: {tempo: 5}, match: {sprt: {elo0: 0, elo1: 150}}}");
  }

  static std::string with_weights(const std::string& weights) {
    return fmt::format(
        "head -2 engine.sh >engine; echo \"exec '{}' engine loa --weights {}\" >>engine; chmod +x "
        "engine",
        kSpar, weights);
  }

  [[nodiscard]] Process start(const std::string& command, const Process* server = nullptr) const {
    return {*this,
            words(command),
            {"XDG_CACHE_HOME=" + path("cache"),
             server != nullptr ? "SPAR_CONNECT=" + server->address() : "A="}};
  }

  std::string base;
  std::string patch;
};

TEST_CASE_METHOD(Branches, "One line takes a branch through both stages, to a commit's message") {
  // Either the coordinator resolves the branches, or it asks the worker.
  const Process server = start("serve --listen 127.0.0.1:0" +
                               GENERATE(as<std::string>(), "", " --engines engines.yaml"));
  const Process worker = start("worker --cores 1 --engines engines.yaml", &server);
  const std::string line = "submit mine@fix/search mine@main --preset stc.yaml --wait";
  const Outcome outcome = start(line, &server).wait();
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);

  const std::string summary = start("export latest --format summary", &server).wait().out;
  CHECK_THAT(outcome.out, EndsWith(summary));
  CHECK(spar("export 1 --format summary").out == summary);
  CHECK_THAT(summary, StartsWith("Test  | mine@fix/search: commit " + patch) &&
                          says("bench 200\nBase  | mine@main: commit " + base) &&
                          says("| 30 nodes") && says("Options | tempo=5") &&
                          says("for [0, 150] normalized Elo: H1") && says("Pairs | [") &&
                          EndsWith("\n\nBench: 200\n"));
  CHECK_THAT(spar("export 2 --format pgn").out,
             says("[WhiteCommit \"" + patch) && says("[BlackBench \"100\"]") &&
                 says("[WhiteOptions \"tempo=5\"]") && says("[SPRT \"LLR +"));
  const Json again = start(line + " --json", &server).wait().json();
  CHECK(again["run"] == 2);
  CHECK(again["setup"]["players"][0]["subject"] == "Fix the search");
  CHECK(again["setup"]["seed"] != again["earlier_stages"][0]["setup"]["seed"]);
  CHECK_THAT(start("submit mine@mian mine@main --preset stc.yaml", &server).wait().err,
             says("did you mean 'main'"));
  REQUIRE(start("delete 2", &server).wait().status == 0);
  CHECK_THAT(spar("export 1 --format summary").out, StartsWith("The stage after run 1 has no"));
}

TEST_CASE_METHOD(Branches,
                 "A run keeps the commit of its branch, and one machine plays both stages") {
  const std::string players = " mine@fix/search mine@v1 --preset stc.yaml --json";
  git({"-C", "source", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "tag", "-m",
       "One", "v1", "main"});
  const std::string serve = "serve --listen 127.0.0.1:0 --engines engines.yaml";
  {
    const Process server = start(serve);
    REQUIRE(start("submit" + players, &server).wait().json()["run"] == 1);
  }
  const std::string later = commit(300, with_weights("tuned"));
  {
    const Process server = start(serve + " --cores 1");
    server.await_log("run 2 is finished");
  }
  const Json kept = spar("status 2 --json").json()["setup"]["players"];
  CHECK_THAT(kept[0]["commit"], StartsWith(patch));
  CHECK_THAT(kept[1]["commit"], StartsWith(base));

  const Json moved = start("match" + players + " --engines engines.yaml --cores 1").wait().json();
  CHECK(moved["run"] == 4);
  CHECK(moved["winner"] == "mine@fix/search");
  CHECK_THAT(moved["setup"]["players"][0]["commit"], StartsWith(later));
  const Json again = start("match" + players + " --engines engines.yaml --cores 1").wait().json();
  CHECK(again["resumed_games"] == moved["games"]);
  CHECK(
      start("match" + players + " --engines engines.yaml --cores 1 --fresh").wait().json()["run"] ==
      6);

  const std::string old = " --set players.0.commit=" + patch + " --engines engines.yaml";
  CHECK(start("match" + players + old).wait().json()["setup"]["players"][0]["bench"] == 200);
  CHECK(spar("status --json").json()["runs"].size() == 6);
  REQUIRE(spar("delete 2").status == 0);
  CHECK(spar("status 1 --json").json()["next_run"].is_null());

  git({"-C", "source", "branch", "v1"});
  CHECK_THAT(start("match" + players + " --engines engines.yaml").wait().err,
             says("heads/v1 or tags/v1"));
}

TEST_CASE_METHOD(Branches,
                 "A wrong bench in a commit's message stops the test, unless another is given") {
  static_cast<void>(commit(300, with_weights("tuned"), "Forget the bench\n\nbench 200"));
  const std::string line =
      "match mine@HEAD mine@main --game loa --nodes 30 --games 2 --engines engines.yaml --cores 1";
  const Outcome outcome = start(line).wait();
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, says("has bench 300, but its commit's message says 200"));
  CHECK(games().empty());
  CHECK(start(line + " --set players.0.bench=300").wait().status == 0);
}

TEST_CASE_METHOD(Branches, "Status shows a worker that is building") {
  static_cast<void>(commit(
      300, fmt::format("until [ -e '{}' ]; do sleep 0.05; done; cp engine.sh engine", path("go"))));
  const Process server = start("serve --listen 127.0.0.1:0 --cores 1 --engines engines.yaml");
  Process waiting =
      start("submit mine@HEAD mine@main --game loa --nodes 30 --games 2 --wait --json", &server);
  await("the build to show",
        [&] { return spar("status 1").out.find("is building mine@") != std::string::npos; });
  CHECK_THAT(start("status --json", &server).wait().json()["workers"][0]["building"],
             StartsWith("mine@"));
  write("go", "");
  CHECK(waiting.wait().json()["building"].empty());
}

TEST_CASE_METHOD(Branches, "Each network gets a build of its own, here and on workers") {
  write("engines.yaml",
        "mine: {repository: source, build: [sh, build.sh, {network}], command: ./engine}");
  static_cast<void>(
      commit(300, fmt::format("echo net $# $(cat \"$@\" </dev/null) >>'{}'; cp engine.sh engine",
                              path("heard.log"))));
  write("$(odd)", "first");
  write("second.bin", "second");
  const std::string match =
      " mine@HEAD mine@HEAD --game loa --nodes 30 --games 2 --json --set players.0.network=";
  const Json here =
      start("match" + match + "$(odd) --engines engines.yaml --cores 1").wait().json();
  CHECK_THAT(here["setup"]["players"][0]["network"], StartsWith("$(odd) ("));
  const Process server = start("serve --listen 127.0.0.1:0 --cores 1 --engines engines.yaml");
  CHECK(start("submit" + match + "second.bin --network $(odd) --wait", &server).wait().status == 0);
  CHECK(heard("net ") == Words{"1 first", "0", "1 second"});

  write("engines.yaml",
        "mine: {repository: source, command: ./engine, build: [make, EVALFILE={network}]}");
  CHECK_THAT(spar("worker --engines engines.yaml --connect " + server.address()).err,
             says("needs quotes"));
}

TEST_CASE_METHOD(Branches, "A build that has left the cache is made again") {
  const Process server =
      start("serve --listen 127.0.0.1:0 --cores 1 --engines engines.yaml --cache-size 0");
  const auto test = [&](const std::string& ref, int games) {
    return start(fmt::format("submit mine@{0} mine@{0} --game loa --nodes 30 --games {1} --wait",
                             ref, games),
                 &server)
        .wait()
        .status;
  };
  REQUIRE(test("main", 2) == 0);
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path("cache")))
    last_write_time(entry, entry.last_write_time() - std::chrono::hours(1));
  REQUIRE(test("HEAD", 2) == 0);
  REQUIRE(test("main", 4) == 0);
  CHECK(heard("built ") == Words{"100", "200", "100"});
}

TEST_CASE_METHOD(Arena, "Clocks are scaled by the engine's own bench, and follow it") {
  write_script("engine", fmt::format("[ \"$1\" = bench ] && exec echo \"7 nodes $(cat speed) "
                                     "nps\"\nexec '{}' loa good heard.log",
                                     kMockEngine));
  write("engines.yaml", "mine: {command: ./engine, bench: [bench]}");
  write("speed", "500");
  arrange("{engine: mine}",
          "limit: {movetime: 1s, nodes: 30}\nscale_clocks: {nps: 1000}\nmatch: {games: 1000000}");
  const Process run(*this, words("match m.yaml --engines engines.yaml --cores 1"));
  const auto has_heard = [&](const char* text) {
    return contents_of(path("heard.log")).find(text) != std::string::npos;
  };
  await("a game", [&] { return has_heard("movetime"); });
  CHECK_THAT(heard("go ").front(), EndsWith("movetime 2000"));
  std::filesystem::rename(write("faster", "4000"), path("speed"));
  await("shorter moves", [&] { return has_heard("movetime 250\n"); });
}

TEST_CASE_METHOD(Arena, "A speed for an engine's bench fails a run whose engine has none") {
  write("engines.yaml", fmt::format("mine: {{command: '{}', args: [loa, good]}}", kMockEngine));
  arrange("{engine: mine}", "limit: {movetime: 1s, nodes: 30}\nscale_clocks: {nps: 1000}");
  const Outcome outcome = spar("match m.yaml --engines engines.yaml --cores 1");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, says("mine has no bench"));
}

TEST_CASE_METHOD(Shell, "A port is known to be the user's own only while that user listens there") {
  Process server(*this, words("serve --listen 127.0.0.1:0"));
  const int port = Address::read("", server.address()).port;
  CHECK(is_own_user_listening(port));
  server.signal(SIGTERM);
  server.wait();
  CHECK_FALSE(is_own_user_listening(port));
}

}  // namespace
}  // namespace spar
