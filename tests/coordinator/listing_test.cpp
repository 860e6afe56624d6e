// Finding runs and games, and deleting them, without reading the rest of the store.
#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

#include "coordinator/api/http/game_json.h"
#include "coordinator/runs/config_text.h"
#include "coordinator/runs/identity.h"
#include "coordinator/runs/load_config.h"
#include "coordinator/runs/match/match.h"
#include "coordinator/runs/run_entry.h"
#include "tests/support/catch.h"
#include "tests/support/rig.h"

namespace spar {
namespace {

using Numbers = std::vector<std::int64_t>;

std::string match_named(std::string_view name, std::string_view match, int seed = 1) {
  return fmt::format(
      "{{game: loa, name: '{}', seed: {}, limit: {{depth: 1}}, players: [{{name: Tuned}}, "
      "{{name: old, weights: plain}}], match: {}}}",
      name, seed, match);
}

Numbers found(const Rig& rig, const RunQuery& query, bool has_writer = true) {
  Numbers numbers;
  for (const RunEntry& entry : list_runs(rig.store(), query, has_writer).runs)
    numbers.push_back(entry.run);
  return numbers;
}

std::string sql_value(const Rig& rig, const char* sql) {
  return SQLite::Database(rig.store().path(), SQLite::OPEN_READWRITE).execAndGet(sql).getString();
}

TEST_CASE("Runs are found by their words, verdicts and states, a page at a time") {
  Rig rig;
  rig.submit(match_named("100%_sure", "{sprt: {elo0: 0, elo1: 100}}"));
  rig.submit(match_named("Too bold", "{sprt: {elo0: 199, elo1: 200, model: logistic}, games: 2}"));
  rig.submit("{game: pillar-dice, limit: {nodes: 1077}, selfplay: {games: 2}}");
  rig.finish(worker_named(1));
  rig.submit(match_named("waits", "{games: 10}", 2));
  rig.queue().pause(rig.row(rig.submit(match_named("rests", "{games: 10}", 3))));
  rig.queue().stop(rig.row(rig.submit(match_named("gone", "{games: 10}", 4))));

  CHECK(found(rig, {.search = "tuned  BOLD"}) == Numbers{2});
  CHECK(found(rig, {.search = "%_"}) == Numbers{1});
  CHECK(found(rig, {.search = "1,077 nodes"}) == Numbers{3});
  CHECK(found(rig, {.search = "#4"}) == Numbers{4});
  CHECK(found(rig, {.search = "' OR 1 --"}).empty());
  CHECK(found(rig, {.kind = "selfplay", .game = "pillar-dice"}) == Numbers{3});
  CHECK(found(rig, {.verdict = "H1"}) == Numbers{1});
  CHECK(found(rig, {.verdict = "undecided", .before = 4}) == Numbers{2});
  CHECK(found(rig, {.state = "open"}) == Numbers{5, 4});
  CHECK(found(rig, {.state = "ended", .before = 6, .most = 2}) == Numbers{3, 2});
  CHECK(list_runs(rig.store(), {.most = 4}, true).more == 2);
  CHECK(run_entry(rig.store(), rig.row(1), true).winner == "Tuned");

  for (const bool has_writer : {true, false}) {
    for (const RunStatus& status : statuses_after(rig.store(), 0, has_writer)) {
      const Numbers alike = found(rig, {.state = std::string(name_of(status.state))}, has_writer);
      CHECK(std::ranges::count(alike, status.run) == 1);
    }
  }

  sql_value(rig, "UPDATE runs SET summary = '{\"games\": ' WHERE id = 2 RETURNING id");
  CHECK(found(rig, {}) == Numbers{6, 5, 4, 3, 2, 1});
  CHECK_THAT(run_entry(rig.store(), rig.row(2), true).result, says("damaged"));
}

TEST_CASE("The list says of a match of many players what its whole summary does") {
  const auto [depth, match, are_all_rated] =
      GENERATE(Catch::Generators::table<int, std::string, bool>(
          {{1, "{games: 40}", true},
           {3, "{games: 2}", false},
           {1, "{format: takes, sprt: {elo0: 0, elo1: 100}, games: 200}", true}}));
  Rig rig;
  std::string players;
  for (const int tempo : {1, 2, 3})
    players += fmt::format("{{name: t{0}, weights: {{base: plain, tempo: {0}}}}}, ", tempo);
  players += fmt::format("{{name: best, limit: {{depth: {}}}}}", depth);
  rig.submit("{game: loa, limit: {depth: 1}, match: " + match + ", players: [" + players +
             ", {name: base, weights: plain}]}");
  rig.finish(worker_named(1));
  const RunStatus whole = run_status(rig.store(), rig.row(1), true);
  const auto is_rated = [](const Rating& rating) { return rating.elo.has_value(); };
  REQUIRE(std::ranges::all_of(whole.results_as<MatchResults>()->ratings, is_rated) ==
          are_all_rated);

  const RunEntry listed = run_entry(rig.store(), rig.row(1), true);
  CHECK(listed.winner == "best");
  CHECK(listed.result == entry_of(whole).result);
}

TEST_CASE("A gauntlet is led by its best rating, though a player has none") {
  Rig rig;
  rig.submit(
      "{game: loa, seed: 1, limit: {nodes: 300}, match: {format: gauntlet, games: 40}, players: "
      "[{name: hero}, {name: strong, limit: {nodes: 350}}, {name: weak, limit: {nodes: 100}}, "
      "{name: hopeless, weights: plain, limit: {nodes: 10}}]}");
  rig.finish(worker_named(1));
  const Json ratings = rig.status(1)["ratings"];
  REQUIRE(ratings[1]["elo"] > ratings[0]["elo"]);
  REQUIRE(ratings[3]["elo"].is_null());
  CHECK(run_entry(rig.store(), rig.row(1), true).winner == "strong");
}

TEST_CASE("A filter lists the same games as reading them all would") {
  Rig rig;
  rig.submit(
      "{game: loa, limit: {depth: 1}, rules: {max_plies: 50}, players: [{name: a}, "
      "{name: b, weights: plain}, {name: c, weights: {base: tuned, quads: 0}}], match: {games: "
      "60}}");
  rig.finish(worker_named(1));
  const StoredRun run(rig.store(), rig.row(1));
  const auto check = [&](const GameQuery& query, const auto& is_wanted) {
    Numbers wanted;
    run.for_each_game([&](const PlayedGame& game) {
      if (is_wanted(game)) wanted.push_back(game.number);
    });
    Numbers listed;
    for (Json next = 0; !next.is_null();) {
      const Json page = game_list_json(run, query, next);
      for (const Json& game : page["games"]) listed.push_back(game["number"]);
      next = page["next"];
    }
    CHECK(!wanted.empty());
    CHECK(listed == wanted);
    CHECK(game_list_json(run, query, 0)["found"] == wanted.size());
  };
  const auto has = [](const PlayedGame& game, const char* player) {
    return game.first == player || game.second == player;
  };
  check({.player = "b"}, [&](const PlayedGame& game) { return has(game, "b"); });
  check({.result = "0-1"},
        [](const PlayedGame& game) { return game.result == Result::kSecondWins; });
  check({.player = "b", .result = "lost"},
        [](const PlayedGame& game) { return game.result != Result::kDraw && game.loser() == "b"; });
  check({.player = "a", .result = "won"}, [&](const PlayedGame& game) {
    return has(game, "a") && game.result != Result::kDraw && game.loser() != "a";
  });
  check({.player = "c", .ending = "max_plies"},
        [&](const PlayedGame& game) { return has(game, "c") && game.ending == "max_plies"; });
  CHECK(game_list_json(run, {.player = "nobody"}, 0)["games"].empty());
}

TEST_CASE("A rare game is found and counted in any block of a long run") {
  Rig rig;
  const Numbers rare = {0, 4095, 4096, 12'300, 12'999};
  std::vector<PlayedGame> games(
      13'000, {.first = "a", .second = "b", .result = Result::kDraw, .ending = "x"});
  for (std::int64_t number = 0; PlayedGame & game : games) game.number = number++;
  for (const std::int64_t number : rare) games[number].ending = "hang";
  rig.store().transact([&] { rig.store().add_batch(1, {.range = {0, 13'000}}, games); });
  CHECK(rig.store().search_games(1, {.is_fault = true}, kAllGames, 9) == rare);
  CHECK(rig.store().search_games(1, {.ending = "hang"}, {1, 12'999}, 9) ==
        Numbers{4095, 4096, 12'300});
  CHECK(rig.store().count_matching(1, {.is_fault = true}, 12'999) == 4);
  rig.store().drop_games_from(1, 4096);
  CHECK(rig.store().count_matching(1, {.player = "b"}, 13'000) == 4096);
  CHECK(sql_value(rig, "SELECT count(*) FROM game_counts") == "2");
}

TEST_CASE("A text stays for as long as any game uses it, and a fault for as long as its game") {
  Rig rig;
  const auto store_games = [&](std::int64_t run, const std::string& first) {
    std::vector<PlayedGame> games;
    for (const char* ending : {"connection", "crash"}) {
      games.push_back({.number = std::ssize(games),
                       .first = first,
                       .second = "base",
                       .result = Result::kFirstWins,
                       .ending = ending});
    }
    rig.store().add_batch(run, {.range = {0, 2}, .worker_name = first + ":1"}, games);
  };
  store_games(1, "one");
  store_games(2, "two");
  const char* texts =
      "SELECT group_concat(text || uses, ' ') FROM (SELECT * FROM texts ORDER BY text)";
  CHECK(sql_value(rig, texts) == "4 base4 connection2 crash2 one2 two2");
  rig.store().drop_games_from(1, 1);
  CHECK(sql_value(rig, texts) == "3 base3 connection2 crash1 one1 two2");
  CHECK(sql_value(rig, "SELECT group_concat(worker) FROM faults") == "two:1");
  rig.store().delete_run(2);
  CHECK(sql_value(rig, texts) == "1 base1 connection1 one1");
  CHECK(sql_value(rig, "SELECT count(*) FROM faults") == "0");
}

TEST_CASE("A run that was not submitted has a config that asks for the same run") {
  const std::string yaml = GENERATE(
      "{game: loa, name: 'no: 1', priority: -3, share: 2, seed: 7, rules: {repetitions: 3}, "
      "adjudicate: {resign: {}}, "
      "start_from: {moves: b1-b3, random_plies: 2, random_among: 3}, players: [{name: 'null', "
      "weights: "
      "{base: plain, quads: 1, search_aspiration: 19}}, {name: '#2', limit: {clock: 1+0.1}}], "
      "match: {sprt: {elo0: -1, elo1: 2.5}}}",
      "{game: chess, limit: {depth: 3, movetime: 5ms}, scale_clocks: false, options: {Move "
      "Overhead: 5, "
      "Clear: '', Own: 'a, b'}, players: [{name: x, engine: mine, commit: 0123456}, {name: y, "
      "engine: mine, commit: "
      "1234e56}, {name: z, engine: theirs}], match: {format: takes, sprt: {elo0: 0, elo1: 5}}}",
      "{game: citadel, players: [{name: a}, {name: b}], match: {games: 2, luck: false}}",
      "{game: loa, players: [{weights: plain}], tune: {games: 500}}",
      "{game: dual, tune: {games: 4000, method: adaptive, only: ['search_*'], progress_checks: 2}}",
      "{game: chess, players: [{engine: mine}], tune: {games: 100, method: spsa, parameters: "
      "[{name: A, "
      "start: 1, min: 0, max: 9, c_end: 2}, {name: B, start: 0.5, min: 0, max: 1, r_end: 0}]}}",
      "{game: chess, players: [{engine: mine}], tune: {games: 9000, only: ['*_mg']}}",
      "{game: chess960, players: [{engine: mine}], start_from: {genfens: true}, selfplay: "
      "{positions: 99}}",
      "{game: chess960, selfplay: {games: 9}}", "{game: loa, openings: {games: 1000, grow: true}}");
  const auto resolve = [](std::string text) {
    Submission submission;
    submission.replace_config(std::move(text));
    return resolved_json(unpack_config(submission));
  };
  const Json resolved = resolve(yaml);
  const std::string written = config_text(resolved);
  CAPTURE(written);
  CHECK_THAT(changes_between(resolved, resolve(written)),
             Catch::Equals(std::vector<std::string>()));
  for (const char* key : {"name", "priority", "share"})
    CHECK(resolve(written).value(key, Json()) == resolved.value(key, Json()));
}

}  // namespace
}  // namespace spar
