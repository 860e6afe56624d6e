#include <nlohmann/json.hpp>

#include "coordinator/queue/pace.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/rig.h"

namespace spar {
namespace {

using std::chrono::milliseconds;

std::string match_of(int games, const std::string& more = "") {
  return "{game: loa, limit: {nodes: 20}, players: [{}, {weights: plain}], match: {games: " +
         std::to_string(games) + "}, " + more + "}";
}

struct Fleet : Rig {
  Fleet() : Rig({.audit_share = 0}) {}

  v1::Batch take(const v1::Worker& worker, int most = 0) {
    return lease(worker, most).value_or(v1::Batch());
  }

  // Whether the batch is still wanted.
  bool renew(const v1::Worker& worker, const v1::Batch& batch, Duration still) {
    v1::RenewRequest request;
    *request.mutable_worker() = worker;
    *request.add_batches()->mutable_batch() = batch.id();
    request.mutable_batches(0)->set_still_ns(still.count());
    return dispatcher().answer(request, now).unwanted().empty();
  }

  v1::Worker ann = worker_named(1);
  v1::Worker bob = worker_named(2);
};

TEST_CASE_METHOD(Fleet, "Games wait for those before them, and a repeated report changes nothing") {
  submit(match_of(8));
  const v1::Batch early = take(ann);
  play_one(bob);
  CHECK(status(1)["games"] == 0);
  deliver(play_honestly(early, ann));
  const Json before = status(1);
  CHECK(before["games"] == 4);

  deliver(play_wrongly(early, bob));
  CHECK(status(1) == before);
  CHECK(stored_ranges(store()) == std::vector<Range>{{0, 2}, {2, 4}});
}

TEST_CASE_METHOD(Fleet, "Raising a match's games extends it, and lowering them loses none") {
  submit(match_of(10));
  finish(ann);
  CHECK(submit(match_of(24)) == 1);
  CHECK(status(1)["games"] == 10);
  play_one(ann);
  CHECK(queue().schedulers().at(1)->resumed_games() == 10);
  finish(ann);
  CHECK(outcome_of(status(1)) == calm_outcome(match_of(24)));

  submit(match_of(10));
  CHECK(outcome_of(status(1)) == calm_outcome(match_of(10)));
  submit(match_of(24));
  CHECK(status(1)["state"] == "finished");
}

TEST_CASE("Batches take a quarter of a second, or longer with external engines or a large fleet") {
  Pace pace;
  CHECK(pace.games_in(batch_time(false, 1), 1) == 2);
  pace.note(1, 10, milliseconds(50));
  CHECK(pace.games_in(batch_time(false, 1), 1) == 50);
  CHECK(pace.games_in(batch_time(true, 1), 1) == 200);
  CHECK(pace.games_in(batch_time(false, 2000), 1) == 400);
  CHECK(pace.games_in(batch_time(false, 1), 2) == 2);
  pace.note(1, 2, milliseconds(60'000));
  CHECK(pace.games_in(batch_time(false, 1), 1) == 2);
  CHECK(pace.usual_game() < milliseconds(10));
}

TEST_CASE_METHOD(Fleet,
                 "The last games of a slow worker go to an idle one, and the first report stands") {
  submit(match_of(8));
  const v1::Batch slow = take(ann);
  finish(bob);
  CHECK_FALSE(lease(bob));
  wait(milliseconds(500));
  CHECK_FALSE(lease(ann));
  const v1::Batch copy = take(bob);
  CHECK(copy.id().SerializeAsString() == slow.id().SerializeAsString());
  CHECK(renew(ann, slow, {}));

  const v1::Worker& winner = GENERATE(true, false) ? ann : bob;
  deliver(play_honestly(slow, winner));
  CHECK(outcome_of(status(1)) == calm_outcome(match_of(8)));
  CHECK(store().batches(1)[0].worker == winner.id());
  CHECK_FALSE(renew(bob, copy, {}));
}

TEST_CASE_METHOD(Fleet, "A lease is renewed by progress, not by a mere heartbeat") {
  submit(match_of(1000));
  const v1::Batch held = take(ann);
  play_one(bob);
  const bool is_moving = GENERATE(true, false);
  for (int second = 1; second <= 10; ++second) {
    renew(ann, held, is_moving ? Duration() : std::chrono::seconds(second + 5));
    wait(milliseconds(1010));
  }
  CHECK((take(bob).id().first_game() == 0) == !is_moving);
}

TEST_CASE_METHOD(Fleet, "A crawling worker does not hold back the verdict of a long match") {
  submit(match_of(1000));
  const v1::Batch held = take(ann);
  play_one(bob);
  for (int second = 0; second < 11; ++second) {
    renew(ann, held, {});
    wait(milliseconds(1000));
  }
  CHECK(take(bob).id().first_game() == 0);
}

TEST_CASE_METHOD(Fleet, "Clocks are scaled to the first worker's processor, or the config's") {
  const auto clock_for = [&](WorkerId id, std::uint64_t speed, const char* processor = "") {
    v1::Worker worker = worker_named(id);
    worker.set_processor(processor);
    worker.set_nodes_per_second(speed);
    const v1::Limit limit = take(worker).players(0).limit();
    CHECK(limit.increment_ns() * 100 == limit.clock_ns());
    return seconds(Duration(limit.clock_ns()));
  };
  const std::string timed =
      "{game: loa, limit: {clock: 10+0.1}, players: [{}, {}], match: {games: 100}, ";
  SECTION("first") {
    submit(timed + "}");
    CHECK(clock_for(1, 4'000'000) == 10);
    CHECK(clock_for(2, 2'000'000) == 20);
    CHECK(clock_for(3, 4'200'000) == 10);
    restart();
    CHECK(clock_for(4, 8'000'000) == 5);
  }
  SECTION("alike") {
    submit(timed + "}");
    CHECK(clock_for(1, 400'000, "zen") == 10);
    restart();
    // The first measurement was a tenth of the truth, and is outgrown.
    for (WorkerId id = 2; id < 45; ++id) REQUIRE(clock_for(id, 4'000'000, "zen") == 10);
    restart();
    CHECK_THAT(clock_for(50, 2'000'000, "arm"), WithinAbs(19, 1.5));
  }
  SECTION("given") {
    submit(timed + "scale_clocks: 1000000}");
    CHECK(clock_for(1, 4'000'000) == 2.5);
  }
  SECTION("off") {
    submit(timed + "scale_clocks: false}");
    CHECK(clock_for(1, 4'000'000) == clock_for(2, 1'000'000));
  }
}

TEST_CASE_METHOD(Fleet, "A higher priority goes first, and a lower one gets what is left") {
  submit(match_of(100, "seed: 1"));
  submit(match_of(4, "seed: 2, priority: 1"));
  CHECK(take(ann).id().run_key() == row(2).key);
  CHECK(take(ann).id().run_key() == row(2).key);
  CHECK(take(ann).id().run_key() == row(1).key);
}

TEST_CASE("Runs of one priority get the cores' time by their shares, however long their batches") {
  const int cores = GENERATE(1, 7, 100);
  std::vector<Demand> demands = {{.run = 0, .share = 1, .batch = milliseconds(300)},
                                 {.run = 1, .share = 1, .batch = milliseconds(9000)},
                                 {.run = 2, .share = 2, .batch = milliseconds(1000)}};
  Shares shares;
  std::vector<std::pair<std::int64_t, Duration>> playing(cores, {-1, {}});
  std::array<double, 3> used{};
  constexpr int kSteps = 6000;
  for (int step = 0; step < kSteps; ++step) {
    for (auto& [run, left] : playing) {
      left -= milliseconds(100);
      if (left <= Duration()) {
        if (run >= 0) --demands[run].busy_cores;
        std::vector<Demand> ranked = demands;
        shares.rank(ranked);
        run = ranked[0].run;
        left = ranked[0].batch;
        ++demands[run].busy_cores;
      }
      used.at(run) += 1.0 / cores / kSteps;
    }
    shares.charge(demands, cores, milliseconds(100));
  }
  CHECK_THAT(used[0], WithinAbs(0.25, 0.02));
  CHECK_THAT(used[1], WithinAbs(0.25, 0.02));
  CHECK_THAT(used[2], WithinAbs(0.5, 0.02));
}

TEST_CASE("A new run is not owed the past") {
  Shares shares;
  std::vector<Demand> demands = {{.run = 1, .busy_cores = 1, .batch = milliseconds(250)}};
  shares.charge(demands, 1, std::chrono::hours(1));
  demands = {{.run = 1, .batch = milliseconds(250)}, {.run = 2, .batch = milliseconds(250)}};
  shares.charge(demands, 1, {});
  demands[1].busy_cores = 1;
  shares.charge(demands, 1, milliseconds(1000));
  demands[1].busy_cores = 0;
  shares.rank(demands);
  CHECK(demands[0].run == 1);
}

TEST_CASE_METHOD(Fleet,
                 "A paused run takes its games in play, a stopped one does not, and both resume") {
  submit(match_of(8));
  const v1::Batch held = take(ann);
  const bool pauses = GENERATE(true, false);
  pauses ? queue().pause(row(1)) : queue().stop(row(1));
  CHECK_FALSE(lease(bob));
  CHECK(renew(ann, held, {}) == pauses);
  deliver(play_honestly(held, ann));
  CHECK(status(1)["games"] == (pauses ? 2 : 0));

  restart();
  CHECK(status(1)["state"] == (pauses ? "paused" : "stopped"));
  CHECK_FALSE(lease(bob));
  queue().resume(row(1));
  CHECK_THAT(refusal([&] { queue().remove(row(1)); }), says("stop it first"));
  finish(bob);
  CHECK(outcome_of(status(1)) == calm_outcome(match_of(8)));
}

TEST_CASE_METHOD(Fleet, "A worker that cannot play one run goes on with the others") {
  submit(match_of(4, "seed: 1, priority: 1"));
  submit(match_of(4, "seed: 2"));
  v1::ComplainRequest complaint;
  *complaint.mutable_worker() = ann;
  complaint.set_run_key(take(ann).id().run_key());
  complaint.set_scope(v1::ComplainRequest::SCOPE_WORKER);
  complaint.add_lines("no such engine");
  dispatcher().answer(complaint, now);
  finish(ann);
  CHECK(status(2)["state"] == "finished");
  CHECK(status(1)["problems"][0]["message"] == "no such engine");
  finish(bob);
  CHECK(status(1)["state"] == "finished");
}

TEST_CASE_METHOD(
    Fleet, "An engine that fails wherever it is listed fails its run, in any order of complaints") {
  submit(match_of(4));
  std::array scopes = {v1::ComplainRequest::SCOPE_ENGINE, v1::ComplainRequest::SCOPE_WORKER};
  if (GENERATE(true, false)) std::ranges::reverse(scopes);
  take(ann);
  take(bob);
  for (const int turn : {0, 1}) {
    CHECK(status(1)["state"] == "running");
    v1::ComplainRequest complaint;
    *complaint.mutable_worker() = turn == 0 ? ann : bob;
    complaint.set_run_key(row(1).key);
    complaint.set_scope(scopes.at(turn));
    complaint.add_lines(v1::ComplainRequest::Scope_Name(scopes.at(turn)));
    dispatcher().answer(complaint, now);
  }
  CHECK_THAT(status(1)["failure"]["message"], EndsWith("SCOPE_ENGINE"));
  queue().resume(row(1));
  finish(ann);
  CHECK(status(1)["state"] == "finished");
}

TEST_CASE_METHOD(Fleet, "A worker that lacks a run's game is no hope for it") {
  submit(match_of(4));
  bob.clear_engine_signatures();
  CHECK_FALSE(lease(bob));
  v1::ComplainRequest complaint;
  *complaint.mutable_worker() = ann;
  complaint.set_run_key(take(ann).id().run_key());
  complaint.set_scope(v1::ComplainRequest::SCOPE_ENGINE);
  dispatcher().answer(complaint, now);
  CHECK(status(1)["state"] == "failed");
}

TEST_CASE_METHOD(Fleet, "A run that no longer reads fails alone at a restart") {
  submit(match_of(4, "seed: 1"));
  submit(match_of(4, "seed: 2"));
  const Submission other{.config = "c",
                         .files = {{"c", std::make_shared<std::string>(match_of(4, "seed: 3"))}}};
  store().transact([&] { store().set_submission(1, &other); });
  restart();
  finish(ann);
  CHECK(status(1)["state"] == "failed");
  CHECK_THAT(status(1)["failure"]["message"], says("has changed since run 1 began (seed: 1 -> 3)"));
  CHECK(status(2)["state"] == "finished");
}

TEST_CASE_METHOD(Fleet, "A worker's clocks follow the speed that it reports") {
  submit(
      "{game: loa, limit: {clock: 10+0, nodes: 20}, players: [{}, {}], scale_clocks: 1000000, "
      "match: {games: 100}}");
  ann.set_nodes_per_second(500'000);
  for (const double scale : {2.0, 0.25}) {
    const v1::Batch batch = take(ann);
    CHECK(batch.clock_scale() == scale);
    v1::ReportRequest report = play_honestly(batch, ann);
    report.set_clock_scale(batch.clock_scale());
    report.set_nodes_per_second(4'000'000);
    deliver(report);
  }
  restart();
  CHECK(status(1)["clock_scales"] == Json{{"min", 0.25}, {"max", 2}});
}

TEST_CASE_METHOD(Fleet, "A late timed game is left to end, since a race would favour short ones") {
  submit("{game: loa, limit: {clock: 10+0, nodes: 20}, players: [{}, {}], match: {games: 4}}");
  const v1::Batch slow = take(ann);
  REQUIRE(play_one(bob));
  wait(milliseconds(2000));
  CHECK(renew(ann, slow, {}));
  CHECK_FALSE(lease(bob));
}

TEST_CASE_METHOD(Fleet, "A run is blocked while workers are there and none can play it") {
  submit(match_of(4));
  const auto state = [&] {
    wait(milliseconds(100));
    return status(1)["state"];
  };
  CHECK(state() == "running");
  ann.mutable_engine_signatures()->erase("loa");
  CHECK_FALSE(lease(ann));
  CHECK(state() == "blocked");
  CHECK(lease(bob));
  CHECK(state() == "running");
}

TEST_CASE_METHOD(Fleet,
                 "A finished run does not answer for a listed program that may have been rebuilt") {
  const std::string player = GENERATE(
      "{engine: mine}", "{engine: mine, commit: abcdef0123456789abcdef0123456789abcdef01}");
  const auto config = [&](int games) {
    return "{game: loa, limit: {nodes: 20}, players: [" + player +
           ", {}], match: {games: " + std::to_string(games) + "}}";
  };
  const auto finish_with = [&](int games) {
    queue().stop(row(1));
    store().set_summary(1, Json{{"finished", true}, {"games", games}}.dump());
  };
  submit(config(4));
  CHECK(submit(config(4)) == 1);
  finish_with(4);
  CHECK(submit(config(8)) == 1);
  finish_with(8);
  CHECK(submit(config(8)) == (player == "{engine: mine}" ? 2 : 1));
}

TEST_CASE_METHOD(Fleet, "A run is blocked, and says why, if its workers are of another version") {
  submit(match_of(4));
  ann.set_protocol_version(1);
  CHECK_THROWS_AS(lease(ann), RpcError);
  wait(milliseconds(100));
  CHECK(status(1)["state"] == "blocked");
  CHECK_THAT(status(1)["problems"].dump(), says("protocol version 1"));
}

TEST_CASE_METHOD(Fleet, "A worker with another engine for one game plays all else") {
  submit(match_of(4, "priority: 2"));
  submit(
      "{game: loa, players: [{name: a, engine: a}, {name: b, engine: b}], match: {games: 2}, "
      "priority: 1}");
  submit("{game: pillar-dice, limit: {nodes: 20}, players: [{}, {}], match: {games: 2}}");
  (*ann.mutable_engine_signatures())["loa"] = 1;
  CHECK(take(ann).id().run_key() == row(2).key);
  CHECK(take(ann).id().run_key() == row(3).key);
  CHECK_FALSE(lease(ann));
  CHECK_THAT(status(1)["problems"].dump(), says("signature 0000000000000001"));
}

TEST_CASE_METHOD(Fleet, "A worker with other rules for a game plays no run of it") {
  submit("{game: loa, players: [{name: a, engine: a}, {name: b, engine: b}], match: {games: 2}}");
  (*ann.mutable_rules_revisions())["loa"] = 2;
  CHECK_FALSE(lease(ann));
  CHECK_THAT(status(1)["problems"].dump(), says("its rules of loa differ"));
}

}  // namespace
}  // namespace spar
