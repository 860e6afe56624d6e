#include "coordinator/store/store.h"

#include <SQLiteCpp/Database.h>

#include "coordinator/store/packing.h"
#include "coordinator/store/start_run.h"
#include "engine/base/digest.h"
#include "engine/base/random.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/games.h"

namespace spar {
namespace {

using enum Store::Access;

std::vector<PlayedGame> stored_games(const Store& store, Range range) {
  std::vector<PlayedGame> games;
  store.read_games(1, range, [&](const PlayedGame& game) {
    games.push_back(game);
    return true;
  });
  return games;
}

void execute(const std::string& path, const char* sql) {
  SQLite::Database(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
}

TEST_CASE("Moves and scores are packed as the format says") {
  CHECK(pack_moves("b1-b3 pass N/c1xa3") == "\xc0\x51pass N/\x90\x90");
  CHECK(pack_scores(std::vector{-1, 64, 0, 64}) == std::string("\x01\x80\x01\x02\x00", 5));
}

TEST_CASE("Any moves and scores survive packing") {
  constexpr std::string_view kAlphabet = "abh1188-x: /(q";
  Random random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string moves;
    std::vector<int> scores;
    for (int i = random.below(30); i > 0; --i) {
      moves += kAlphabet[random.below(kAlphabet.size())];
      scores.push_back((random.below(64'001) - 32'000) >> random.below(16));
    }
    REQUIRE(unpack_moves(pack_moves(moves)) == moves);
    REQUIRE(unpack_scores(pack_scores(scores)) == scores);
  }
}

TEST_CASE("Games and steps come back as they were stored, and names stay text") {
  const Scratch scratch;
  const std::vector<PlayedGame> games = {
      {.number = 4,
       .first = "'); DROP TABLE games; --",
       .second = "é",
       .position = "8/8 w",
       .moves = "b1-b3 pass",
       .opening_plies = 1,
       .scores = {-32'000},
       .result = Result::kSecondWins,
       .ending = "time",
       .clock_scale = 1.25},
      {.number = 5, .first = "é", .second = "é", .result = Result::kDraw, .ending = "max_plies"},
  };
  const Step step{
      .games = 6, .weights = {0.1, -1.0 / 3, 1e-300}, .weights95 = {2.5, std::nullopt, 1e-9}};
  {
    Store store(scratch.path("db"), kCreate);
    store.transact([&] {
      store.add_batch(
          1, {.range = {games.front().number, games.back().number + 1}, .worker_name = "worker"},
          games);
      store.add_step(1, step);
    });
  }
  const Store store(scratch.path("db"), kRead);
  CHECK(stored_games(store, {4, 6}) == games);
  CHECK(stored_ranges(store) == std::vector<Range>{{4, 6}});
  CHECK(store.steps(1) == std::vector{step});
  CHECK(store.batches(2).empty());
  CHECK_THROWS_WITH(stored_games(store, {3, 6}), says("damaged: game 3 of run 1 is missing"));
  execute(scratch.path("db"), "UPDATE games SET opening_plies = 500 WHERE number = 5");
  CHECK_THROWS_WITH(stored_games(store, {4, 6}), says("damaged: game 5"));
}

TEST_CASE("A transaction that fails stores nothing") {
  const Scratch scratch;
  Store store(scratch.path("db"), kCreate);
  const std::vector<PlayedGame> games = {{.result = Result::kDraw}};
  CHECK_THROWS(store.transact([&] {
    store.add_batch(
        1, {.range = {games.front().number, games.back().number + 1}, .worker_name = "worker"},
        games);
    store.add_batch(
        1, {.range = {games.front().number, games.back().number + 1}, .worker_name = "worker"},
        games);
  }));
  CHECK(store.batches(1).empty());
}

TEST_CASE("A store has one writer at a time, and any number of readers") {
  const Scratch scratch;
  const auto open = [&](Store::Access access) { return Store(scratch.path("db"), access).runs(); };
  CHECK_THAT(refusal([&] { return open(kRead); }), says("there is no store here"));
  {
    const Store writer(scratch.path("db"), kCreate);
    CHECK_THAT(refusal([&] { return open(kCreate); }), says("another spar is writing"));
    CHECK(open(kRead).empty());
  }
  CHECK(open(kCreate).empty());
}

TEST_CASE("A store that has been on a network disk never gets a write-ahead log again") {
  const Scratch scratch;
  const std::string path = scratch.path("100% sure? #1.db");
  const auto has_log = [&](Store::Disk disk) {
    Store store(path, kCreate, disk);
    store.transact([&] { store.add_ban({.worker = 1}); });
    return std::filesystem::exists(path + "-wal");
  };
  CHECK(has_log(Store::Disk::kDetect));
  CHECK(has_log(Store::Disk::kDetect));
  CHECK_FALSE(has_log(Store::Disk::kNetwork));
  CHECK_FALSE(has_log(Store::Disk::kDetect));
}

TEST_CASE("What a barred worker has confirmed is unconfirmed") {
  const Scratch scratch;
  Store store(scratch.path("db"), kCreate);
  const std::vector<PlayedGame> games = {{.result = Result::kDraw}};
  store.add_batch(1, {.range = {0, 1}, .worker = 5, .confirmed_by = 6}, games);
  store.add_ban({.worker = 6, .run = 2});
  CHECK(store.batches(1).at(0).confirmed_by == 6);
  store.add_ban({.worker = 6});
  CHECK_FALSE(store.batches(1).at(0).confirmed_by);
}

TEST_CASE("A file that is no store of this version is refused untouched") {
  const Scratch scratch;
  const std::string path = scratch.path("db");
  std::string cause = "this is not a spar store";
  SECTION("text") { scratch.write("db", "game: loa\n"); }
  SECTION("another program's database") { execute(path, "CREATE TABLE runs (x)"); }
  SECTION("cut short") {
    static_cast<void>(Store(path, kCreate));
    std::filesystem::resize_file(path, 5000);
    cause = "db: cannot read the store";
  }
  SECTION("newer") {
    static_cast<void>(Store(path, kCreate));
    execute(path, "PRAGMA user_version = 99");
    cause = "the store has format 99";
  }
  const std::string before = contents_of(path);
  CHECK_THAT(refusal([&] { return Store(path, kCreate).runs(); }), says(cause));
  CHECK(contents_of(path) == before);
}

TEST_CASE("A store of format 1 is read untouched, and migrated whole by its first writer") {
  const Scratch scratch;
  const std::string released = contents_of(source_path("tests/releases/1.0.0/spar.db"));
  const std::string path = scratch.write("db", released);
  const std::vector<PlayedGame> games = stored_games(Store(path, kRead), {0, 4});
  CHECK(games.at(3).clock_scale == 1);
  CHECK(contents_of(path) == released);

  CHECK(stored_games(Store(path, kWrite), {0, 4}) == games);
  CHECK(SQLite::Database(path).execAndGet("PRAGMA user_version").getInt() == 2);
}

TEST_CASE("Deleting from a store of format 1 keeps the format, and leaves nothing behind") {
  const Scratch scratch;
  const std::string path =
      scratch.write("db", contents_of(source_path("tests/releases/1.0.0/spar.db")));
  const std::vector<PlayedGame> games = stored_games(Store(path, kRead), {0, 4});
  for (const RunRow& run : Store(path, kRead).runs()) {
    if (run.id != 1) Store(path, kDelete).delete_run(run.id);
  }
  CHECK(stored_games(Store(path, kRead), {0, 4}) == games);
  Store(path, kDelete).delete_run(1);

  SQLite::Database left(path);
  CHECK(left.execAndGet("PRAGMA user_version").getInt() == 1);
  SQLite::Statement tables(left, "SELECT name FROM sqlite_schema WHERE sql LIKE '%) STRICT%'");
  std::map<std::string, int> rows;
  while (tables.executeStep()) {
    const std::string name = tables.getColumn(0).getString();
    rows[name] = left.execAndGet("SELECT count(*) FROM " + name).getInt();
  }
  CHECK(rows.size() == 11);
  std::erase_if(rows, [](const auto& table) { return table.second == 0; });
  CHECK(rows == std::map<std::string, int>{{"barred", 1}});  // From all runs.
}

TEST_CASE("The same config finds its run again, and a change or --fresh starts another") {
  const Scratch scratch;
  Store store(scratch.path("db"), kCreate);
  const auto start = [&](const std::string& extra, bool fresh = false) {
    Config config = config_from("game: loa\ntune: {games: 9}\n" + extra, "tune");
    return start_run(store, config, {.fresh = fresh});
  };
  const StartedRun first = start("");
  const StartedRun again = start("name: renamed");
  CHECK((first.is_new && !again.is_new));
  CHECK(again.row.key == first.row.key);
  CHECK(store.runs().at(0).name == "renamed");
  CHECK(start("", true).difference == "it repeats run 1");
  CHECK(start("").row.id == 2);
  CHECK(start("seed: 5").difference == "changed since run 2: seed: 1 -> 5");
  CHECK(store.runs().size() == 3);
}

TEST_CASE("A digest is the start of the SHA-256, and can be read midway") {
  Digest digest;
  digest.add("a");
  static_cast<void>(digest.hex());
  digest.add("bc");
  CHECK(digest.hex() == "ba7816bf8f01cfea414140de5dae2223");  // FIPS 180-2, "abc".
}

}  // namespace
}  // namespace spar
