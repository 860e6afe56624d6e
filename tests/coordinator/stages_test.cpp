// Presets, and tests in stages.
#include "coordinator/runs/stages.h"

#include <fmt/format.h>

#include "coordinator/config/engines_file.h"
#include "coordinator/queue/load_run.h"
#include "coordinator/runs/load_config.h"
#include "coordinator/runs/match/match.h"
#include "coordinator/store/start_run.h"
#include "coordinator/store/stored_run.h"
#include "engine/base/random.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/rig.h"

namespace spar {
namespace {

struct Presets : Scratch {
  Presets() {
    write("book.pgn", "1. e4 *\n1. d4 *");
    write("short.yaml",
          "{limit: {nodes: 10}, options: {Hash: 8, Style: 1}, start_from: {book: book.pgn}, "
          "priority: 3, match: {sprt: {elo0: 0, elo1: 3, alpha: 0.1}, then: long.yaml}}");
    write("long.yaml", "{limit: {depth: 9}, options: {hash: 64}, match: {games: 4}}");
  }

  [[nodiscard]] Config load(const std::string& keys) const {
    return load_config(write("m.yaml", "{preset: short.yaml, " + keys + "}"), "match", {});
  }
};

constexpr const char* kTwoCommits =
    "players: [{engine: e, commit: 1234abc, options: {Style: 2}}, {engine: e, commit: 5678abc}]";

TEST_CASE_METHOD(Presets, "A config is laid over its preset, and the next preset over both") {
  const Config first = load(std::string(kTwoCommits) + ", match: {sprt: {elo1: 5}}");
  CHECK(first.game->name == "chess");
  const Sprt sprt = first.settings_as<MatchSettings>().sprt.value_or(Sprt());
  CHECK(std::pair(sprt.elo1, sprt.alpha) == std::pair(5.0, 0.1));
  CHECK(first.players[0]->options == OptionValues{{"Hash", "8"}, {"Style", "2"}});

  const Config next = next_stage(first, "player1", 7);
  CHECK(next.players[1]->name == "player2");
  CHECK(next.players[1]->limit == Limit{.depth = 9});
  CHECK(next.players[1]->options == OptionValues{{"hash", "64"}, {"Style", "1"}});
  CHECK(next.players[0]->options.at(1).value == "2");
  CHECK(next.start_from.book == first.start_from.book);
  CHECK(next.priority == 3);
  CHECK_FALSE(next.settings_as<MatchSettings>().sprt);
  CHECK(next.next_stages.empty());
}

TEST_CASE_METHOD(Presets,
                 "Other commits and later stages get other openings, unless a seed is given") {
  const auto seed_of = [&](const std::string& commit, const std::string& more = "") {
    return load("players: [{engine: e, commit: " + commit + "}, {engine: e, commit: 5678abc}], " +
                more)
        .seed;
  };
  CHECK(seed_of("1234abc") != seed_of("1234abd"));
  CHECK(seed_of("1234abc") == seed_of("1234abcdef"));
  CHECK(seed_of("1234abc") != seed_of("1234abc", "network: book.pgn"));
  CHECK(seed_of("1234abc", "seed: 9") == 9);
  const Config branch =
      load("players: [{engine: e, commit: fix/it}, {engine: e, commit: 5678abc}]");
  CHECK(unpinned_refs(branch) == std::set<Ref>{{"e", "fix/it"}});
  const Config pinned = pin_commits(branch, {{{"e", "fix/it"}, "1234abcdef"}});
  CHECK(pinned.seed == seed_of("1234abc"));
  CHECK(next_stage(pinned, "player1", 1).players[0]->external->commit == "1234abcdef");

  const std::string keys = std::string(kTwoCommits) + ", seed: 9";
  CHECK(next_stage(load(keys), "player1", 1).seed != 9);
  write("long.yaml", "{seed: 4, match: {games: 4}}");
  CHECK(next_stage(load(keys), "player1", 1).seed == 4);
}

TEST_CASE_METHOD(Presets, "A mistake in a later stage is found before the first") {
  const auto [text, message] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"match: {games: 4}\nlimt: {nodes: 1}", "long.yaml:2: unknown key 'limt'"},
      {"limit: {nodes: 1}", "long.yaml:1: the preset lacks the key 'match'"},
      {"{players: [], match: {games: 4}}", "a preset has no players"},
      {"{game: loa, match: {games: 4}}", "the stage before plays chess"},
      {"tune: {games: 4}", "not `spar match`"},
      {"match: {games: 4, then: long.yaml}", "then needs an sprt"},
      {"match: {sprt: {elo0: 0, elo1: 1}, then: long.yaml}", "at most 5 stages"},
      {"match: {sprt: {elo0: 0, elo1: 1}, then: longer.yaml}", "there is no file"},
      {"", "empty"},
  }));
  write("long.yaml", text);
  CHECK_THAT(refusal([&] { return load(kTwoCommits); }), says(message));
}

TEST_CASE("The presets and the engines file that ship can be used as they are") {
  const Scratch folder;
  const EngineList listed = load_engines(source_path("configs/presets/engines.yaml"));
  CHECK(listed.at(0).build_with("") == std::vector<Words>{{"make", "-j", "EXE=engine"}});
  CHECK(listed.at(0).build_with("/n")[0].back() == "EVALFILE=/n");
  for (const std::string preset : {"stc", "ltc", "simplify"}) {
    const Config config = load_config(
        folder.write("m.yaml",
                     "{players: [{engine: mine, commit: a}, {engine: mine, commit: b}], preset: '" +
                         source_path("configs/presets/" + preset + ".yaml") + "'}"),
        "match", {}, listed);
    CHECK(config.next_stages.size() == (preset == "stc" ? 1 : 0));
  }
}

TEST_CASE("The winner of takes goes on through every stage, wherever the coordinator is killed") {
  const std::string sprt = "sprt: {elo0: 0, elo1: 100}";
  const std::map<std::string, std::string> presets = {
      {"second.yaml", "{limit: {nodes: 40}, match: {then: third.yaml, " + sprt + "}}"},
      {"third.yaml", "{limit: {nodes: 50}, match: {games: 4}}"}};
  const std::string yaml =
      "{game: loa, limit: {nodes: 30}, players: [{name: same, weights: plain}, {name: better}, "
      "{name: base, weights: plain}], match: {format: takes, then: second.yaml, " +
      sprt + "}}";
  const auto outcome = [&](bool is_killed) {
    Rig rig({.audit_share = 0});
    rig.submit(yaml, presets);
    while (const auto batch = rig.lease(worker_named(1), 4)) {
      rig.dispatcher().receive(play_honestly(*batch, worker_named(1)), rig.now);
      rig.dispatcher().commit(rig.now);
      if (is_killed) rig.restart();
    }
    // The same again finds all three.
    rig.submit(yaml, presets);
    rig.finish(worker_named(1));
    REQUIRE(rig.store().runs().size() == 3);
    return Json::array(
        {outcome_of(rig.status(1)), outcome_of(rig.status(2)), outcome_of(rig.status(3))});
  };
  const Json stages = outcome(false);
  CHECK(stages[0]["next_run"] == 2);
  CHECK(stages[1]["setup"]["after"] == 1);
  CHECK(stages[2]["matches"][0]["players"] == Json{"better", "base"});
  CHECK(stages[2]["setup"]["players"][0]["limit"] == "50 nodes");
  CHECK(stages[2]["finished"] == true);
  CHECK(outcome(true) == stages);
}

TEST_CASE("A test in the queue does not lose its later stages by being submitted again") {
  const std::string head = "{game: loa, players: [{}, {}], match: {sprt: {elo0: 0, elo1: 5}";
  Rig rig;
  rig.submit(head + "}}");
  CHECK(rig.submit(head + ", then: next.yaml}}", {{"next.yaml", "match: {games: 2}"}}) == 1);
  CHECK_THAT(refusal([&] { return rig.submit(head + "}}"); }), says("other later stages"));
}

TEST_CASE("A test has not ended while a later stage is in the queue") {
  const std::string head =
      "{game: loa, limit: {nodes: 30}, players: [{}, {weights: plain}], match: {sprt: {elo0: 0, "
      "elo1: 100}";
  Rig rig({.audit_share = 0});
  const auto submit = [&](const std::string& next) {
    return rig.submit(head + ", then: next.yaml}}", {{"next.yaml", next}});
  };
  submit("{name: long, match: {games: 1000}}");
  while (const auto batch = rig.lease(worker_named(1), 4)) {
    rig.dispatcher().receive(play_honestly(*batch, worker_named(1)), rig.now);
    rig.dispatcher().commit(rig.now);
    rig.wait({});
    if (rig.store().runs().size() == 2) break;
  }
  for (const char* next : {"{match: {games: 4}}", "{name: other, match: {games: 1000}}",
                           "{limit: {nodes: 31}, match: {games: 1000}}"})
    CHECK_THAT(refusal([&] { return submit(next); }), says("run 2, which has not ended"));
  CHECK_THAT(refusal([&] { return rig.submit(head + "}}"); }), says("run 2, which has not ended"));
  const auto cut_short = [&] {
    return rig.submit(head + ", games: 4, then: next.yaml}}",
                      {{"next.yaml", "match: {games: 1000}"}});
  };
  CHECK_THAT(refusal(cut_short), says("fewer games in run 1"));
  CHECK(rig.status(1)["next_run"] == 2);
  // The verdict came before this limit.
  CHECK(rig.submit(head + ", games: 900, then: next.yaml}}",
                   {{"next.yaml", "match: {games: 1000}"}}) == 1);

  CHECK(submit("{priority: 5, match: {games: 2000}}") == 1);
  CHECK(rig.status(2)["planned_games"] == 2000);
  rig.queue().stop(rig.row(2));
  submit("{limit: {nodes: 31}, match: {games: 1000}}");
  CHECK(rig.status(1)["next_run"] == 3);
  CHECK_THAT(refusal([&] { return submit("{match: {games: 2000}}"); }), says("run 3, which"));
}

TEST_CASE("Whoever submits a test, and whatever came before, gets its stages or a refusal") {
  Rig rig({.audit_share = 0});
  Random random(GENERATE(1, 2, 3));
  std::set<std::string> outcomes;
  bool goes_on = true;
  bool is_cut = false;
  int nodes = 10;
  int games = 2;
  for (int turn = 0; turn < 40; ++turn) {
    const std::string owner = turn == 0 || random.below(2) == 0 ? "ann" : "bob";
    // Otherwise it is the line before, as a teammate would copy it.
    if (turn > 0 && random.below(3) > 0) {
      goes_on = random.below(4) > 0;
      is_cut = random.below(8) == 0;
      nodes = 10 + random.below(2);
      games = random.below(2) == 0 ? 2 : 4;
    }
    CAPTURE(turn, owner, goes_on, is_cut, nodes, games);
    try {
      rig.submit(
          fmt::format("{{game: loa, limit: {{nodes: 30}}, players: [{{}}, {{weights: plain}}], "
                      "match: {{{}{}sprt: {{elo0: 0, elo1: 100}}}}}}",
                      goes_on ? "then: next.yaml, " : "", is_cut ? "games: 4, " : ""),
          {{"next.yaml",
            fmt::format("{{limit: {{nodes: {}}}, match: {{games: {}}}}}", nodes, games)}},
          owner);
    } catch (const InputError&) {
      outcomes.insert(owner + " is refused");
      continue;
    }
    outcomes.insert(owner + " plays");
    rig.finish(worker_named(1));
    const std::vector<RunRow> stages = StoredRun(rig.store(), rig.row(1)).stages();
    REQUIRE(stages.size() == (goes_on && !is_cut ? 2 : 1));
    if (stages.size() == 1) continue;
    const Json last = rig.status(stages[1].id);
    CHECK(last["setup"]["players"][0]["limit"] == fmt::format("{} nodes", nodes));
    CHECK(last["games"] == games);
  }
  CHECK(outcomes == std::set<std::string>{"ann plays", "bob plays", "bob is refused"});
}

// The last stage that a caller finds who follows them, if it reads as the end of the test.
std::optional<RunStatus> end_of_test(const Rig& rig) {
  RunStatus stage = run_status(rig.store(), rig.row(1), true);
  while (stage.next_run) stage = run_status(rig.store(), rig.row(stage.next_run.value_or(0)), true);
  return stage.state == RunState::kFinished ? std::optional(stage) : std::nullopt;
}

TEST_CASE("While the stages of a test are loaded again, none reads as its end but the last") {
  const std::string head = "{game: loa, limit: {nodes: 30}, players: [{}, {weights: plain}], ";
  const std::string sprt = "match: {sprt: {elo0: 0, elo1: 100}";
  Rig rig({.audit_share = 0});
  int nodes_before = 0;
  // The nodes and games of the third stage. Without nodes there is none.
  for (const auto& [nodes, games] :
       {std::pair(11, 2), {11, 2}, {12, 2}, {11, 4}, {11, 2}, {0, 0}, {12, 2}}) {
    CAPTURE(nodes_before, nodes, games);
    rig.does_jobs_at_once = false;
    rig.submit(head + sprt + ", then: second.yaml}}",
               {{"second.yaml", "{" + sprt + (nodes > 0 ? ", then: third.yaml}}" : "}}")},
                {"third.yaml",
                 fmt::format("{{limit: {{nodes: {}}}, match: {{games: {}}}}}", nodes, games)}});
    std::vector<Json> ends;
    const auto look = [&] {
      if (const auto end = end_of_test(rig)) ends.push_back(Json{end->run, end->games});
    };
    for (bool is_busy = true; is_busy;) {
      is_busy = rig.do_job();
      look();
      rig.queue().close_ended_runs();
      look();
      is_busy = rig.play_one(worker_named(1)) || is_busy;
    }
    const Json last = rig.status(StoredRun(rig.store(), rig.row(1)).stages().back().id);
    CHECK(last["setup"]["players"][0]["limit"] == fmt::format("{} nodes", nodes > 0 ? nodes : 30));
    REQUIRE_FALSE(ends.empty());
    CHECK(ends ==
          std::vector(ends.size(), Json{last["run"], nodes > 0 ? Json(games) : last["games"]}));
    nodes_before = nodes;
  }
}

TEST_CASE("A test submitted twice in a moment ends as if it had been once") {
  Rig rig({.audit_share = 0});
  const auto submit = [&] {
    rig.submit(
        "{game: loa, limit: {nodes: 30}, players: [{}, {weights: plain}], match: {then: next.yaml, "
        "sprt: {elo0: 0, elo1: 100}}}",
        {{"next.yaml", "match: {games: 2}"}});
  };
  submit();
  rig.finish(worker_named(1));
  rig.does_jobs_at_once = false;
  submit();
  rig.do_job();
  rig.queue().close_ended_runs();
  submit();
  // Both stages are then loaded, and closed together.
  rig.does_jobs_at_once = true;
  CHECK(rig.status(1)["next_run"] == 2);
  CHECK(rig.status(2)["state"] == "finished");
}

TEST_CASE("A test of a program that only workers list is played anew only after its last stage") {
  Rig rig;
  const std::string yaml =
      "{game: loa, limit: {nodes: 30}, players: [{name: a, engine: mine}, {}], match: {then: "
      "next.yaml, games: 8, sprt: {elo0: 0, elo1: 5}}}";
  const std::map<std::string, std::string> files = {{"next.yaml", "match: {games: 8}"}};
  const auto finish = [&](std::int64_t run) {
    rig.queue().stop(rig.row(run));
    rig.store().set_summary(run, R"({"finished": true, "games": 8})");
  };
  rig.submit(yaml, files);
  Config next = next_stage(submitted_config(rig.store(), rig.row(1), {}), "a", 1);
  start_next_stage(rig.store(), rig.row(1), next);
  finish(1);
  const auto replace = [&] {
    return rig.submit(yaml, {{"next.yaml", "{seed: 5, match: {games: 8}}"}});
  };
  CHECK_THAT(refusal(replace), says("run 2, which has not ended"));
  CHECK(rig.submit(yaml, files) == 1);
  finish(1);
  finish(2);
  CHECK(rig.submit(yaml, files) == 3);
}

TEST_CASE("A test that fails goes no further") {
  Rig rig;
  rig.submit(
      "{game: loa, limit: {nodes: 30}, players: [{weights: plain}, {}], match: {then: next.yaml, "
      "sprt: {elo0: 0, elo1: 100}}}",
      {{"next.yaml", "match: {games: 2}"}});
  rig.finish(worker_named(1));
  CHECK(rig.status(1)["matches"][0]["sprt"]["verdict"] == "H0");
  CHECK(rig.store().runs().size() == 1);
}

}  // namespace
}  // namespace spar
