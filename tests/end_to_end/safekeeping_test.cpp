// No command loses a store, a run or a user's file.
#include <fcntl.h>

#include <fstream>

#include <SQLiteCpp/Database.h>

#include "tests/support/arena.h"
#include "tests/support/catch.h"
#include "worker/process/descriptor.h"

namespace spar {
namespace {

namespace fs = std::filesystem;

struct Keeper : Arena {
  Keeper() {
    write("m.yaml",
          "{game: loa, limit: {nodes: 30}, players: [{}, {weights: plain}], match: {games: 4}}");
    write("t.yaml", "{game: loa, limit: {nodes: 30}, tune: {games: 20, check_games: 2}}");
    // Steps this long leave nothing of the tuned weights.
    write("ruin.yaml", R"(
game: loa
limit: {nodes: 30}
tune:
  method: spsa
  games: 24
  check_games: 100
  parameters: [{name: concentration, c_end: 2000, r_end: 10}, {name: central, c_end: 2000, r_end: 10}])");
  }

  void serve(const std::string& cores) {
    server = std::make_unique<Process>(*this, words("serve --listen 127.0.0.1:0 --cores " + cores));
    there = " --connect " + server->address();
  }

  [[nodiscard]] Json runs_in(const std::string& store) const {
    return spar("status --json --db " + store).json()["runs"];
  }

  [[nodiscard]] fs::perms mode_of(const std::string& file) const {
    return fs::status(path(file)).permissions();
  }

  std::unique_ptr<Process> server;
  std::string there;
};

TEST_CASE_METHOD(Keeper, "No output replaces a store, or the log beside one") {
  REQUIRE(spar("match m.yaml --db other.db").status == 0);
  REQUIRE(spar("match m.yaml").status == 0);
  fs::create_symlink("other.db", path("link.yaml"));
  const std::string before = contents_of(path("other.db"));
  for (const std::string command : {"tune t.yaml --output ", "report 1 --output ", "backup ",
                                    "match m.yaml --set seed=2 --address-file "}) {
    for (const std::string file : {"other.db", "link.yaml", "other.db-wal"}) {
      INFO(command << file);
      CHECK(spar(command + file).status == 2);
    }
  }
  CHECK(contents_of(path("other.db")) == before);
  CHECK_FALSE(fs::exists(path("other.db-wal")));
  CHECK(runs_in("spar.db").size() == 1);
  CHECK(spar("match m.yaml --db new.db --address-file new.db").status == 2);
}

TEST_CASE_METHOD(Keeper, "A submitted tune does not write over the live store") {
  serve("1");
  const Outcome refused = run_spar(
      Scratch(),
      words(fmt::format("submit {} --wait --output {}{}", path("t.yaml"), path("spar.db"), there)));
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, says("this is a store"));
  CHECK(runs_in("spar.db").empty());
}

TEST_CASE_METHOD(Keeper, "Weaker values replace no file, and can still be exported") {
  const bool is_submitted = GENERATE(false, true);
  if (is_submitted) serve("1");
  const std::string tune = is_submitted ? "submit ruin.yaml --wait" + there : "tune ruin.yaml";
  write("best.yaml", "quads: 20\n");
  const Outcome kept = spar(tune + " --json --output best.yaml");
  REQUIRE(kept.json()["check"]["verdict"] == "weaker");
  CHECK(kept.json()["output"].is_null());
  CHECK(contents_of(path("best.yaml")) == "quads: 20\n");

  const std::string source = is_submitted ? there : " --db spar.db";
  CHECK_THAT(kept.err, says("spar export 1 --format weights" + source));
  REQUIRE(spar(tune + " --output new.yaml").status == 0);
  CHECK(contents_of(path("new.yaml")) == spar("export 1 --format weights" + source).out);
}

TEST_CASE_METHOD(Keeper, "A file that is replaced keeps its permissions") {
  const auto mode = GENERATE(fs::perms(0600), fs::perms(0664));
  fs::permissions(write("best.yaml", "quads: 20\n"), mode);
  REQUIRE(spar("tune t.yaml --output best.yaml").status == 0);
  CHECK_THAT(contents_of(path("best.yaml")), StartsWith("# Weights"));
  CHECK(mode_of("best.yaml") == mode);
}

TEST_CASE_METHOD(Keeper, "Output to /dev/stdout joins the rest of a redirected output") {
  CHECK_THAT(spar("tune t.yaml --output /dev/stdout").out,
             StartsWith("# Weights") && says("Tuned by"));
}

TEST_CASE_METHOD(Keeper, "`delete latest` refuses when an older run was started last") {
  for (const char* seed : {"1", "2", "1"})
    REQUIRE(spar("match m.yaml --set seed=" + std::string(seed)).status == 0);
  if (GENERATE(false, true)) serve("0");
  const Outcome refused = spar("delete latest" + there);
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, says("run 2 is the newest, but run 1 was started last"));
  CHECK(runs_in("spar.db").size() == 2);
  CHECK(spar("delete 2 --json" + there).json()["deleted"] == 2);
  CHECK(spar("delete latest --json" + there).json()["deleted"] == 1);
}

TEST_CASE_METHOD(Keeper,
                 "A run in the queue is neither renamed nor cut short by a second submission") {
  serve("0");
  const auto submit = [&](const std::string& more) {
    return spar("submit m.yaml " + more + there);
  };
  REQUIRE(submit("--set name=mine --set match.games=100").status == 0);
  CHECK_THAT(submit("--set name=yours --set match.games=100").err,
             says("another name than 'mine'"));
  CHECK_THAT(submit("--set name=mine").err, says("fewer games"));
  CHECK(submit("--set match.games=200").out == "1\n");
  CHECK(runs_in("spar.db").size() == 1);
  CHECK(runs_in("spar.db")[0]["name"] == "mine");
  CHECK(runs_in("spar.db")[0]["planned_games"] == 200);

  REQUIRE(spar("stop 1" + there).status == 0);
  CHECK(submit("--set name=yours").out == "1\n");
}

TEST_CASE_METHOD(Keeper, "The store of an idle coordinator is whole in its one file") {
  serve("1");
  fs::copy_file(path("spar.db"), path("empty.db"));
  CHECK(runs_in("empty.db").empty());
  REQUIRE(spar("submit m.yaml --wait" + there).status == 0);
  fs::copy_file(path("spar.db"), path("copy.db"));
  CHECK(runs_in("copy.db") == runs_in("spar.db"));
  CHECK(spar("export 1 --format csv --db copy.db").out == spar("export 1 --format csv").out);
}

TEST_CASE_METHOD(Keeper,
                 "A backup of a running store is private too, and resumes to the same games") {
  const std::string match = "m.yaml --set match.games=600";
  serve("1");
  CHECK(mode_of("spar.db") == fs::perms(0600));
  CHECK(mode_of("spar.db-wal") == fs::perms(0600));
  REQUIRE(spar("submit " + match + there).status == 0);
  await("a game", [&] { return runs_in("spar.db")[0]["games"] > 0; });
  const Json made = spar("backup copy.db --json" + (GENERATE(false, true) ? there : "")).json();
  CHECK(made["bytes"] == fs::file_size(path("copy.db")));
  CHECK(mode_of("copy.db") == fs::perms(0600));

  const Json resumed = spar("match " + match + " --json --db copy.db").json();
  CHECK(resumed["resumed_games"] > 0);
  CHECK(resumed["digest"] == spar("submit " + match + " --wait --json" + there).json()["digest"]);
  CHECK_THAT(spar("backup m.yaml").err, says("a backup replaces no file"));
}

TEST_CASE_METHOD(Keeper, "A run stops when its store goes, and says where the games are") {
  const std::string journal = GENERATE("", " --network-disk");
  Process run(*this, words("match m.yaml --cores 1 --set match.games=1000000" + journal));
  run.await_log("joined");
  await("a game", [&] { return runs_in("spar.db")[0]["games"] > 0; });
  std::string kept_in;
  std::string message = "the store was removed, replaced or moved to another disk";
  SECTION("removed") { fs::remove(path("spar.db")); }
  SECTION("replaced") { fs::rename(write("other", ""), path("spar.db")); }
  SECTION("moved") {
    // A transaction under way would leave its journal behind.
    SQLite::Database reader(path("spar.db"), SQLite::OPEN_READWRITE, 60'000);
    reader.exec("BEGIN IMMEDIATE");
    fs::rename(path("spar.db"), path(kept_in = "moved.db"));
    message = "the store was moved while in use; " + path(kept_in) + " has all the games";
  }
  if (journal.empty()) {
    SECTION("without its log") {
      fs::remove(path("spar.db-wal"));
      message =
          "its log was removed while in use; " + path(kept_in = "spar.db") + " has all the games";
    }
  }
  const Outcome stopped = run.wait();
  CHECK(stopped.status == 1);
  CHECK_THAT(stopped.err, says(message));
  if (kept_in.empty()) return;
  CHECK(spar("match m.yaml --json --db " + kept_in).json()["resumed_games"] == 4);
}

TEST_CASE_METHOD(Keeper,
                 "A writer locks no byte that holds data, since on SMB that would block SQLite") {
  serve("0");
  // NOLINTBEGIN(*-vararg)
  const Descriptor store(open(path("spar.db").c_str(), O_RDONLY | O_CLOEXEC));
  struct flock data = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1 << 30};
  REQUIRE(fcntl(store.number(), F_OFD_GETLK, &data) == 0);
  // NOLINTEND(*-vararg)
  CHECK(data.l_type == F_UNLCK);
  CHECK_THAT(spar("match m.yaml").err, says("another spar is writing"));
}

TEST_CASE_METHOD(Keeper, "Waiting for a run that no worker can play ends, and says why") {
  serve("1");
  arrange("{engine: absent}");
  const Outcome waited = spar("submit m.yaml --wait" + there);
  CHECK(waited.status == 1);
  CHECK_THAT(waited.err, says("no worker can play run 1") && says("absent"));
  CHECK(runs_in("spar.db")[0]["state"] == "blocked");
}

TEST_CASE_METHOD(Keeper, "An engine that is rebuilt behind a wrapper starts a new run") {
  fs::copy_file(kMockEngine, path("engine"));
  write_script("wrapper", GENERATE("exec ./engine loa good", "./engine loa good | cat"));
  CHECK(match("{name: mine, command: ./wrapper}").json()["run"] == 1);
  CHECK(match("{name: mine, command: ./wrapper}").json()["run"] == 1);
  std::ofstream(path("engine"), std::ios::app) << "rebuilt";
  CHECK_THAT(match("{name: mine, command: ./wrapper}").err,
             says("changed since run 1: what mine starts"));
}

TEST_CASE_METHOD(Keeper, "A store whose log was left on another machine is not read without it") {
  REQUIRE(spar("match m.yaml").status == 0);
  fs::create_symlink(path("elsewhere/spar-log"), path("spar.db-journal"));
  CHECK_THAT(spar("status").err, says("a deletion on a full disk was cut short"));
}

TEST_CASE_METHOD(Keeper, "No output replaces a file that a flag names") {
  write("secret", "a-token");
  CHECK_THAT(spar("tune t.yaml --worker-token-file secret --output secret").err,
             says("would overwrite secret"));
}

}  // namespace
}  // namespace spar
