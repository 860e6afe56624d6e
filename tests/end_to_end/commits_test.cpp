// Engines that workers build from a git repository.
#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/repository.h"
#include "worker/builds/processor.h"

namespace spar {
namespace {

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
  CHECK_THAT(skewed.err, says("has bench 101, but this run's has bench 100"));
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
  const auto [keys, message] = GENERATE(
      Catch::Generators::table<int, std::string>({{0, "! eval.c:7: oops"},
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

TEST_CASE_METHOD(Repository, "A build under a git hook leaves the user's own worktree alone") {
  const std::string old =
      commit(100, fmt::format("git rev-parse HEAD >>'{}'; cp engine.sh engine", path("heard.log")));
  const std::string latest = commit(200);
  git({"-C", "source", "remote", "add", "origin", "../upstream"});
  git({"-C", "source", "worktree", "add", "--quiet", "-b", "topic", "../work"});
  const std::string own = path("source/.git/worktrees/work");
  Words environment = {"GIT_DIR=" + own, "GIT_INDEX_FILE=" + own + "/index", "GIT_PREFIX="};
  if (GENERATE(false, true)) environment.push_back("GIT_WORK_TREE=" + path("work"));
  CHECK(match_of(old, environment).status == 0);
  CHECK(heard(old).size() == 1);
  CHECK(git({"-C", "work", "status", "--short", "--branch"}) == "## topic");
  CHECK(git({"-C", "work", "rev-parse", "--short=9", "HEAD"}) == latest);
  CHECK(git({"-C", "work", "config", "remote.origin.url"}) == "../upstream");
}

TEST_CASE_METHOD(Repository, "A commit is built with its Git LFS files, or names what it lacks") {
  git({"-C", "source", "lfs", "install", "--local"});
  git({"-C", "source", "lfs", "track", "*.nnue"});
  write("source/net.nnue", "network weights\n");
  const std::string build =
      fmt::format("cat net.nnue >>'{}'; cp engine.sh engine", path("heard.log"));
  const std::string first = commit(100, build);
  const std::string second = commit(200, build);
  REQUIRE(git({"-C", "source", "show", "HEAD:net.nnue"}) == "size 16");

  std::filesystem::create_directory(path("bin"));
  std::filesystem::create_symlink(find_program("git", path()), path("bin/git"));
  CHECK_THAT(match_of(first, {"PATH=" + path("bin")}).err, says("install git-lfs"));

  // With and without the filter that `git lfs install` sets up.
  const Words environment = {
      "PATH=" + find_program("git-lfs", path()).parent_path().string() + ":/usr/bin:/bin",
      GENERATE("GIT_CONFIG_NOSYSTEM=0", "GIT_CONFIG_NOSYSTEM=1")};
  CHECK(match_of(first, environment).status == 0);
  // The file is fetched once for all commits.
  std::filesystem::remove_all(path("source/.git/lfs"));
  CHECK(match_of(second, environment).status == 0);
  CHECK(heard("network ") == Words{"weights", "weights"});
}

TEST_CASE_METHOD(Repository,
                 "A build that another kind of processor left in the cache is not run") {
  const std::string hash = commit(100);
  REQUIRE(match_of(hash, {}).status == 0);
  const std::string ours = std::filesystem::directory_iterator(path("cache/spar/engines"))->path();
  REQUIRE_THAT(ours, says(processor_id()) && says("glibc2."));
  std::string theirs = ours;
  theirs.replace(ours.find(processor_id()), processor_id().size(), "0123456789ab");
  std::filesystem::rename(ours, theirs);
  REQUIRE(match_of(hash, {}).status == 0);
  CHECK(heard("built ") == Words{"100", "100"});
}

TEST_CASE_METHOD(Repository, "A player names a listed engine and a commit, and nothing else") {
  const auto [player, message] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"{engine: mine, commit: main}", "no such branch or tag"},
      {"{engine: mine, commit: 1a2b}", "a hash needs 7 digits"},
      {"{engine: mine, commit: main~1}", "a commit is a branch"},
      {"{engine: mine, commit: --upload-pack=x}", "a commit is a branch"},
      {"{engine: mine, commit: 1234567, network: m.yaml}", "no place for a network"},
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

TEST_CASE_METHOD(Arena, "An engine's bench count is its total, and not a search's progress") {
  const std::string output =
      GENERATE("Bench 13: 4712710 nodes", "info depth 9 nodes 5\ninfo nodes 4712710 nps 99",
               "4712710 nodes; 99 nps", "Nodes searched: 4712710\ninfo nodes 5 nps 99");
  write_script("engine", fmt::format("[ \"$1\" = bench ] && exec echo '{}'\nexec '{}' loa good",
                                     output, kMockEngine));
  write("engines.yaml", "mine: {command: ./engine, bench: [bench]}");
  arrange("{engine: mine, bench: 4712710}");
  CHECK(spar("match m.yaml --engines engines.yaml --cores 1 --json").json()["games"] == 2);
}

}  // namespace
}  // namespace spar
