#include <nlohmann/json.hpp>

#include "coordinator/queue/trust/outliers.h"
#include "coordinator/stats/homogeneity.h"
#include "engine/base/random.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/rig.h"

namespace spar {
namespace {

constexpr const char* kTrustedMatch =
    "{game: loa, limit: {nodes: 20}, players: [{}, {weights: plain}], match: {games: 40}}";
constexpr const char* kTrustedTune =
    "{game: loa, limit: {nodes: 20}, players: [{weights: plain}], tune: {games: 80, check_games: "
    "4}}";

struct Court : Rig {
  Court() : Rig({.audit_share = 1e-9}) {}

  void lie(const v1::Worker& worker, int most = 2) {
    deliver(play_wrongly(lease(worker, most).value_or(v1::Batch()), worker));
  }

  [[nodiscard]] std::vector<WorkerId> barred() const {
    std::vector<WorkerId> ids;
    for (const Ban& ban : store().bans()) ids.push_back(ban.worker);
    return ids;
  }

  v1::Worker honest = worker_named(2);
  v1::Worker liar = worker_named(3);
};

TEST_CASE_METHOD(Court, "A rollback does not forget who cannot play the run") {
  submit(kTrustedTune);
  v1::ComplainRequest complaint;
  *complaint.mutable_worker() = worker_named(4);
  complaint.set_run_key(row(1).key);
  complaint.set_scope(v1::ComplainRequest::SCOPE_WORKER);
  dispatcher().answer(complaint, now);
  lie(liar);
  finish(honest);
  CHECK(queue().totals().rollbacks == 1);
  CHECK(status(1)["problems"].size() == 1);
}

TEST_CASE_METHOD(Court, "A game that cannot be is never stored, and bars its worker") {
  submit("{game: pillar-dice, limit: {nodes: 20}, players: [{}, {}], match: {games: 4}}");
  v1::Batch batch = lease(liar).value_or(v1::Batch());
  v1::ReportRequest report = play_honestly(batch, liar);
  v1::PlayedGame& game = *report.mutable_games(1);
  std::string reason;
  SECTION("result") {
    game.set_result(game.result() == v1::RESULT_DRAW ? v1::RESULT_FIRST_WINS : v1::RESULT_DRAW);
    reason = "does not end";
  }
  SECTION("cut short") {
    game.set_moves(game.moves().substr(0, game.moves().rfind(' ')));
    game.clear_depths();
    game.mutable_scores()->RemoveLast();
    game.set_result(v1::RESULT_FIRST_WINS);
    game.set_ending(GENERATE("resignation", "time"));
    reason = "does not end";
  }
  SECTION("move") {
    game.mutable_moves()->back() = 'z';
    reason = "breaks the rules";
  }
  SECTION("opening") {
    batch.mutable_fixtures(1)->set_seed(7);
    report = play_honestly(batch, liar);
    reason = "another opening";
  }
  deliver(report);
  CHECK(store().batches(1).empty());
  restart();
  CHECK_THROWS_WITH(lease(liar), says("barred: in run 1, game 1") && says(reason));
}

TEST_CASE_METHOD(Court, "Guided openings are drawn again for a sample, and all must be legal") {
  submit(
      "{game: loa, start_from: {random_plies: 4, random_among: 6}, limit: {nodes: 21}, tune: "
      "{games: 40}}");
  deliver(play_honestly(lease(honest, 2).value_or(v1::Batch()), honest));
  CHECK(barred().empty());
  v1::Batch batch = lease(liar, 2).value_or(v1::Batch());
  SECTION("between samples") {
    for (v1::Fixture& fixture : *batch.mutable_fixtures()) fixture.set_seed(8);
    deliver(play_honestly(batch, liar));
    CHECK(store().batches(1).size() == 2);
    return;
  }
  SECTION("the next sample") {
    now += std::chrono::seconds(1);
    for (v1::Fixture& fixture : *batch.mutable_fixtures()) fixture.set_seed(7);
  }
  SECTION("too many plies") {
    batch.mutable_fixtures(0)->set_seed(9);
    batch.mutable_fixtures(0)->set_random_plies(5);
  }
  deliver(play_honestly(batch, liar));
  CHECK_THROWS_WITH(lease(liar), says("another opening"));
}

TEST_CASE_METHOD(Court, "A worker cannot choose its dice") {
  submit(
      "{game: pillar-dice, start_from: {random_plies: 0}, limit: {nodes: 20}, players: [{}, {}], "
      "match: {games: 4}}");
  v1::Batch batch = lease(liar).value_or(v1::Batch());
  batch.mutable_fixtures(0)->set_seed(7);
  deliver(play_honestly(batch, liar));
  CHECK_THROWS_WITH(lease(liar), says("wrong roll"));
}

TEST_CASE_METHOD(
    Court,
    "A second worker finds wrong games, the coordinator decides, and the run is as if calm") {
  const char* yaml = GENERATE(kTrustedMatch, kTrustedTune);
  submit(yaml);
  play_one(honest);
  REQUIRE(arbitrate());
  for (int batches = 0; batches < 16; ++batches) lie(liar);
  CHECK_FALSE(arbitrate());
  const v1::Batch in_flight = lease(worker_named(4)).value_or(v1::Batch());

  play_one(honest);
  CHECK(barred().empty());
  REQUIRE(arbitrate());
  CHECK(barred() == std::vector<WorkerId>{3});
  CHECK(status(1)["games"] == 2);
  CHECK(store().steps(1).empty());
  // A tune may have asked for it with weights that came of the wrong games.
  deliver(play_honestly(in_flight, worker_named(4)));
  CHECK(stored_ranges(store()) == std::vector<Range>{{0, 2}});

  finish(honest);
  CHECK(outcome_of(status(1)) == calm_outcome(yaml));
}

TEST_CASE_METHOD(Court, "A checker that is wrong is the one barred, and its confirmed games stay") {
  submit(kTrustedMatch);
  play_one(liar);
  REQUIRE(arbitrate());
  lie(liar);
  play_one(honest);
  lie(liar);
  REQUIRE(arbitrate());
  CHECK(barred() == std::vector<WorkerId>{3});
  CHECK(stored_ranges(store()) == std::vector<Range>{{0, 2}, {4, 6}});
}

TEST_CASE_METHOD(Court, "Workers that are wrong alike cannot confirm each other, or finish a run") {
  submit(kTrustedMatch);
  const v1::Worker twin = worker_named(5);
  for (int batches = 0; batches < 10; ++batches) {
    lie(liar);
    lie(twin);
  }
  restart();
  CHECK(status(1)["games"] == 40);
  CHECK(status(1)["state"] == "running");
  finish(honest);
  CHECK(barred() == std::vector<WorkerId>{3, 5});
  CHECK(outcome_of(status(1)) == calm_outcome(kTrustedMatch));
}

TEST_CASE("A worker that goes wrong later is caught by the sample") {
  Rig rig({.audit_share = 0.5});
  rig.submit(kTrustedMatch);
  const v1::Worker fading = worker_named(3);
  rig.play_one(fading);
  REQUIRE(rig.arbitrate());
  while (const auto batch = rig.lease(fading, 2)) rig.deliver(play_wrongly(*batch, fading));
  rig.finish(worker_named(2));
  CHECK(rig.store().batches(1)[0].worker == 3);
  CHECK(outcome_of(rig.status(1)) == calm_outcome(kTrustedMatch));
}

TEST_CASE("A worker that plays alone is audited by the coordinator all along") {
  Rig rig({.audit_share = 1, .own_worker = 99});
  rig.submit(kTrustedMatch);
  rig.play_one(worker_named(1), 2);
  CHECK(rig.arbitrate());
  for (int batches = 0; batches < 10; ++batches) {
    rig.play_one(worker_named(1), 2);
    CHECK_FALSE(rig.arbitrate());
    rig.wait(std::chrono::seconds(5));
    CHECK(rig.arbitrate());
  }
  rig.play_one(worker_named(99), 2);
  for (const BatchRow& batch : rig.store().batches(1)) {
    CHECK(batch.confirmed_by == kArbiter);
    CHECK(batch.is_for_audit == (batch.worker == 1));
  }
}

TEST_CASE_METHOD(Court, "A finished run shows the games of a worker that was barred since") {
  submit(kTrustedMatch);
  finish(liar);
  submit(kTrustedTune);
  lie(liar);
  REQUIRE(arbitrate());
  CHECK(status(1)["suspect_games"] == 38);
  queue().resume(row(1));
  finish(honest);
  CHECK(outcome_of(status(1)) == calm_outcome(kTrustedMatch));
}

TEST_CASE("The residual is Fishtest's") {
  // Chi-squared is 20 on four degrees of freedom, and a half of the table makes it 40: the tail is
  // 21 / e^20 = 4.328e-8, which is that of 5.353 standard deviations.
  CHECK_THAT(residual({70, 130, 100, 110, 90}, {200, 200, 200, 200, 200}), WithinAbs(5.353, 0.002));
  // With one degree of freedom, 8 has the tail 0.004678, as has 2.599.
  CHECK_THAT(residual({60, 0, 0, 0, 40}, {100, 0, 0, 0, 100}), WithinAbs(2.599, 0.002));
  CHECK(residual({50, 50, 50, 50, 50}, {100, 100, 100, 100, 100}) == 0);
  CHECK(residual({4, 0, 0, 0, 0}, {100, 100, 100, 100, 100}) == 0);
}

// The first worker barred of so many, each playing 600 pairs, when `spoil` has changed their games.
std::optional<Ban> first_outlier(WorkerId workers,
                                 const std::function<void(WorkerId, PlayedGame&)>& spoil) {
  Random random(workers);
  Outliers outliers(true);
  for (WorkerId turn = 0; turn < 600 * workers; ++turn) {
    const WorkerId worker = turn % workers;
    std::array<PlayedGame, 2> pair = {{{.number = 0}, {.number = 1}}};
    for (PlayedGame& game : pair) {
      game.result = static_cast<Result>(random.below(3));
      spoil(worker, game);
    }
    if (auto ban = outliers.add({.worker = worker}, pair)) return ban;
  }
  return std::nullopt;
}

TEST_CASE("In timed games, a worker is barred for results or faults unlike the others'") {
  Random random(1);
  const auto favours = [&](WorkerId worker, PlayedGame& game) {
    if (worker == 1 && random.below(3) == 0)
      game.result = game.number == 0 ? Result::kFirstWins : Result::kSecondWins;
  };
  CHECK_FALSE(first_outlier(20, [](WorkerId, PlayedGame&) {}));
  CHECK(first_outlier(GENERATE(3, 20), favours).value_or(Ban()).worker == 1);
  CHECK_FALSE(first_outlier(2, favours));

  for (const std::string_view cause : {kByTime, kByCrash}) {
    const auto fails_on = [&](auto is_bad) {
      return [&, is_bad](WorkerId worker, PlayedGame& game) {
        if (is_bad(worker) && random.below(5) == 0) game.ending = cause;
      };
    };
    CHECK(first_outlier(4, fails_on([](WorkerId worker) { return worker == 2; }))
              .value_or(Ban())
              .worker == 2);
    CHECK_FALSE(first_outlier(4, fails_on([](WorkerId) { return true; })));
  }
}

TEST_CASE_METHOD(Court,
                 "A worker that keeps losing on time leaves that run, which plays its games anew") {
  // The clock is ample, so the node limit makes these games repeat.
  const std::string timed =
      "{game: loa, limit: {nodes: 20, clock: 600+1}, players: [{}, {weights: plain}], match: "
      "{games: 400}}";
  submit(timed);
  for (int pairs = 0; pairs < 50; ++pairs) play_one(honest, 2);
  while (const auto batch = lease(liar, 2)) {
    v1::ReportRequest report = play_honestly(*batch, liar);
    for (v1::PlayedGame& game : *report.mutable_games()) {
      game.set_moves(game.moves().substr(0, game.moves().rfind(' ')));
      game.mutable_scores()->RemoveLast();
      game.clear_depths();
      game.clear_milliseconds();
      game.set_result(v1::RESULT_FIRST_WINS);
      game.set_ending("time");
    }
    deliver(report);
  }
  CHECK_THAT(store().bans().at(0).reason, says("22 of its 22 games were lost on time"));
  finish(honest);
  CHECK(outcome_of(status(1)) == calm_outcome(timed));
  submit(kTrustedMatch);
  CHECK(lease(liar));
}

}  // namespace
}  // namespace spar
