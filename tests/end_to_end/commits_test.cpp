// Engines that workers build from a git repository.
#include "tests/support/arena.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "worker/external/bench.h"
#include "worker/external/tool.h"

namespace spar {
namespace {

// A repository whose build makes a script that runs the mock, and notes that it has run. The
// script's bench count is the commit's, plus the environment's SKEW.
struct Repository : Arena {
  Repository() {
    git({"init", "--quiet", "source"});
    write("engines.yaml", "mine: {repository: source, build: [sh, build.sh], command: ./engine}");
  }

  std::string git(Words arguments) const {  // NOLINT(*-nodiscard)
    std::string last;
    const std::atomic<bool> never = false;
    run_tool({.file = find_program("git", path()), .args = std::move(arguments), .folder = path()},
             std::chrono::minutes(1), never, [&](std::string_view line) { last = line; });
    return last;
  }

  // Returns the first digits of its hash.
  [[nodiscard]] std::string commit(int bench,
                                   const std::string& build = "cp engine.sh engine") const {
    write_script("source/engine.sh",
                 fmt::format("[ \"$1\" = bench ] && exec echo \"$(({} + ${{SKEW:-0}})) nodes 900 "
                             "nps\"\nexec '{}' loa good",
                             bench, kMockEngine));
    write("source/build.sh",
          fmt::format("echo built {} >>'{}'\n{}\n", bench, path("heard.log"), build));
    git({"-C", "source", "add", "."});
    git({"-C", "source", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c",
         "commit.gpgsign=false", "commit", "--quiet", "-m", "Change"});
    return git({"-C", "source", "rev-parse", "--short=9", "HEAD"});
  }

  [[nodiscard]] Outcome worker(const Process& coordinator, const std::string& cache,
                               const std::string& variable = "A=") const {
    return Process(
               *this,
               words("worker --cores 1 --engines engines.yaml --connect " + coordinator.address()),
               {"XDG_CACHE_HOME=" + path(cache), variable})
        .wait();
  }
};

TEST_CASE_METHOD(
    Repository, "A commit is built once, whatever the cores and runs, and a later one is fetched") {
  const std::string old = commit(100);
  const std::string flags =
      " --engines engines.yaml --game loa --nodes 40 --games 8 --cores 2 --json";
  CHECK(spar("match mine@" + old + " mine@" + old + flags).json()["games"] == 8);
  const std::string patch = commit(200);
  CHECK(spar("match mine@" + patch + " mine@" + old + flags).json()["run"] == 2);
  CHECK(heard("built ") == Words{"100", "200"});

  write("engines.yaml", "mine: {repository: source, build: [sh, -e, build.sh], command: ./engine}");
  CHECK(spar("match mine@" + patch + " mine@" + old + flags).json()["run"] == 3);
}

TEST_CASE_METHOD(Repository,
                 "A worker whose build has another bench count is refused, also after a restart") {
  const std::string player = "{engine: mine, commit: " + commit(100) + "}";
  arrange(player);
  Process first(*this, words("match m.yaml --cores 0"));
  CHECK(worker(first, "a").status == 0);
  CHECK(first.wait().status == 0);

  arrange(player, "match: {games: 4}");
  Process second(*this, words("match m.yaml --cores 0 --json"));
  const Outcome skewed = worker(second, "b", "SKEW=1");
  CHECK(skewed.status == 1);
  CHECK_THAT(skewed.err, says("has bench 101, where this run's has bench 100"));
  CHECK(games().size() == 2);

  // Since the commit is known to build, a worker that cannot build it is alone at fault.
  CHECK(worker(second, "engines.yaml").status == 1);
  CHECK(worker(second, "c").status == 0);
  CHECK(second.wait().json()["problems"].size() == 2);
}

TEST_CASE_METHOD(Repository, "A commit that nobody can build stops the run, which tells why") {
  const std::string good = commit(100);
  const std::string broken = commit(100, "echo 'eval.c:7: oops' >&2; exit 2");
  git({"-C", "source", "branch", "abcdef0", good});
  const auto [keys, message] =
      GENERATE(table<int, std::string>({{0, "! eval.c:7: oops"},
                                        {1, "is it pushed?"},
                                        {2, "should have bench 99, but has bench 100"}}));
  arrange("{engine: mine, commit: " +
          std::array{broken, std::string("abcdef0"), good + ", bench: 99"}.at(keys) + "}");
  Process coordinator(*this, words("match m.yaml --cores 0"));
  CHECK(worker(coordinator, "a").status == 1);
  const Outcome outcome = coordinator.wait();
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, says(message));
  CHECK_THAT(spar("status 1").out, says(message));
  CHECK(games().empty());
}

TEST_CASE_METHOD(Repository, "A player names a listed engine and a hash, and nothing else") {
  const auto [player, message] = GENERATE(table<std::string, std::string>({
      {"{engine: mine, commit: main}", "a commit is a hash"},
      {"{engine: mine, commit: --upload-pack=x}", "a commit is a hash"},
      {"{engine: ../mine, commit: 1234567}", "an engine's name"},
      {"{engine: mien, commit: 1234567}", "did you mean 'mine'"},
      {"{engine: mine}", "needs a commit"},
      {"{engine: mine, commit: 1234567, args: [x]}", "belongs in the --engines file"},
  }));
  arrange(player);
  const Outcome outcome = spar("match m.yaml --engines engines.yaml");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, says(message));
}

TEST_CASE("A bench count is found in the usual forms") {
  for (const char* line :
       {"Nodes searched  : 3548023", "3548023 nodes 1200000 nps", "Bench: 3,548,023",
        "OVERALL: 3548023 nodes 99 nps", "Nodes: 3548023 | NPS: 9",
        "Time: 1115 Nodes: 3548023 NPS: 99", "time 1115 nodes 3548023 nps 99"}) {
    CHECK(bench_count_in(line) == 3'548'023);
  }
  for (const char* line :
       {"Nodes/second    : 1200000", "info depth 5 time 3 nodes 77", "", "nodes"})
    CHECK_FALSE(bench_count_in(line));
}

}  // namespace
}  // namespace spar
