// What a coordinator keeps for people to watch: paths, rates and audits.
#include "coordinator/queue/history.h"

#include "coordinator/queue/rate_meter.h"
#include "coordinator/store/stored_run.h"
#include "tests/support/catch.h"
#include "tests/support/rig.h"

namespace spar {
namespace {

std::string sprt_of_length(int games) {
  return "{game: loa, limit: {depth: 1}, players: [{name: a}, {name: b, weights: {base: tuned, "
         "quads: 0}}], match: {sprt: {elo0: 0, elo1: 0.1}, games: " +
         std::to_string(games) + "}}";
}

TEST_CASE("A run's history is evenly spaced, and each point is what the run said then") {
  Rig rig;
  const std::int64_t run = rig.submit(sprt_of_length(1400));
  rig.play_one(worker_named(1), 100);
  rig.restart();
  rig.finish(worker_named(1));

  const Json history = StoredRun(rig.store(), rig.row(run)).history();
  REQUIRE(history.size() == 1400 / 16);
  for (std::size_t i = 0; i < history.size(); ++i) CHECK(history[i]["games"] == 16 * (i + 1));
  const Json shorter = calm_outcome(sprt_of_length(160))["matches"][0];
  CHECK(history[9]["elo"] == shorter["elo"]);
  CHECK(history[9]["elo95"] == shorter["elo95"]);
  CHECK(history[9]["llr"] == shorter["sprt"]["llr"]);
}

TEST_CASE(
    "A rate is of the last ten seconds, or of enough games, and not of the wait before them") {
  RateMeter meter;
  Instant now;
  std::int64_t games = 0;
  const auto pass = [&](int seconds, int games_each_time, int every = 1) {
    for (int second = 1; second <= seconds; ++second) {
      games += second % every == 0 ? games_each_time : 0;
      meter.note(games, now += std::chrono::seconds(1));
    }
    return meter.rate().value_or(-1);
  };
  CHECK(pass(1, 0) == -1);
  CHECK(pass(60, 0) == 0);
  CHECK(pass(2, 100) == 100);
  CHECK(pass(10, 50) == 50);
  CHECK_THAT(pass(500, 1, 20), WithinAbs(0.05, 0.003));
  CHECK(pass(600, 0) == 0);
}

TEST_CASE(
    "A running run has a rate and a time left while it has workers, and a worker its audits") {
  Rig rig;
  const std::int64_t run = rig.submit(sprt_of_length(1000));
  const v1::Worker worker = worker_named(1);
  rig.dispatcher().admit(worker, rig.now);
  rig.wait(std::chrono::seconds(2));
  rig.play_one(worker, 2);
  CHECK(rig.queue().passed_audits(worker.id()) == 0);
  rig.wait(std::chrono::seconds(4));
  const Json status = rig.status(run);
  REQUIRE(status["games_per_second"] > 0);
  CHECK(status["seconds_left"] == 998 / status["games_per_second"].get<double>());

  rig.wait(std::chrono::seconds(20));
  CHECK(rig.status(run)["games_per_second"].is_null());
  rig.play_one(worker, 2);
  rig.wait(std::chrono::seconds(2));
  rig.wait(std::chrono::seconds(2));
  REQUIRE(rig.status(run)["games_per_second"].is_number());

  rig.queue().pause(rig.row(run));
  CHECK(rig.status(run)["games_per_second"].is_null());
  CHECK(rig.status(run)["seconds_left"].is_null());
  rig.queue().resume(rig.row(run));
  rig.finish(worker);
  CHECK(rig.queue().passed_audits(1) >= 1);
}

}  // namespace
}  // namespace spar
