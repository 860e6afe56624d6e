#include "coordinator/schedule/scheduler.h"

#include <nlohmann/json.hpp>

#include "coordinator/store/start_run.h"
#include "engine/random.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/games.h"

namespace spar {
namespace {

Config match_of(int games) {
  return config_from(
      "game: loa\nlimit: {nodes: 20}\nplayers: [{}, {weights: plain}]\n"
      "match: {games: " +
          std::to_string(games) + "}",
      "match");
}

// A coordinator without its network, which can be restarted.
struct Rig {
  explicit Rig(const Config& config) { restart(config); }

  void restart(const Config& config) {
    scheduler = std::make_unique<Scheduler>(store, start_run(store, config, false).row, config);
  }

  [[nodiscard]] Report play(WorkerId worker, Range batch) const {
    Report report{.worker = worker, .batch = batch};
    for (auto n = batch.first; n < batch.end; ++n) {
      report.games.push_back(play_fixture(scheduler->config(), scheduler->run().fixture(n), n));
    }
    return report;
  }

  void deliver(Report report) const { scheduler->accept({&report, 1}); }

  Json finish() const {  // NOLINT(*-nodiscard)
    while (const auto batch = scheduler->lease(1, 50, 1, {})) deliver(play(1, *batch));
    return scheduler->summary();
  }

  Scratch scratch;
  Store store{scratch.path("db"), Store::Access::kCreate};
  std::unique_ptr<Scheduler> scheduler;
};

TEST_CASE("Games wait for those before them, and a repeated report changes nothing") {
  const Rig rig(match_of(8));
  const Report early = rig.play(1, {0, 4});
  rig.deliver(rig.play(2, {2, 6}));
  CHECK(rig.scheduler->games() == 0);
  rig.deliver(early);
  CHECK(rig.scheduler->games() == 6);

  const Json before = rig.scheduler->summary();
  Report contradicting = early;
  for (PlayedGame& game : contradicting.games) game.result = Result::kDraw;
  rig.deliver(contradicting);
  CHECK(rig.scheduler->summary() == before);
  CHECK(rig.store.batches(1) == std::vector<Range>{{0, 2}, {2, 6}});
}

TEST_CASE("Raising a match's games extends it, and lowering them loses none") {
  Rig rig(match_of(10));
  const Json short_match = rig.finish();
  rig.restart(match_of(24));
  CHECK(rig.scheduler->games() == 10);
  CHECK(rig.finish() == Rig(match_of(24)).finish());
  CHECK(rig.scheduler->resumed_games() == 10);

  rig.restart(match_of(10));
  CHECK(rig.scheduler->summary() == short_match);
  rig.restart(match_of(24));
  CHECK(rig.scheduler->run().finished());
}

// Workers take batches of any size, and their reports are lost, cut short, repeated and reordered,
// while leases expire and the coordinator restarts.
Json stormy_summary(const Config& config, std::uint64_t seed) {
  Rig rig(config);
  Random random(seed);
  std::vector<Report> in_flight;
  Instant now{};
  while (!rig.scheduler->run().finished()) {
    const WorkerId worker = random.below(3);
    const int event = random.below(20);
    if (event == 0) rig.restart(config);
    if (event == 1) rig.scheduler->release_all(worker);
    if (event < 5) {
      rig.scheduler->expire(now += kLeaseTime / 2);
    } else if (event < 12) {
      const auto batch = rig.scheduler->lease(worker, random.below(16), 1, now);
      if (batch) in_flight.push_back(rig.play(worker, *batch));
    } else if (!in_flight.empty()) {
      const auto chosen = in_flight.begin() + random.below(static_cast<int>(in_flight.size()));
      Report report = *chosen;
      if (event == 12 && report.games.size() > 2) report.games.resize(2);
      if (event != 13) rig.deliver(report);
      if (event < 18) in_flight.erase(chosen);
    }
  }
  return rig.scheduler->summary();
}

TEST_CASE("No schedule of faults changes a run's games, weights or digest") {
  const Config tune = config_from(
      "game: loa\nlimit: {nodes: 20}\nplayers: [{weights: plain}]\n"
      "tune: {games: 75, check_games: 12}",
      "tune");
  const Config sprt = config_from(
      "game: loa\nlimit: {nodes: 40}\nplayers: [{}, {weights: plain}]\nmatch: {sprt: {elo0: 0, "
      "elo1: 60}}",
      "match");
  const Config openings =
      config_from("game: loa\nlimit: {nodes: 20}\nopenings: {games: 31, plies: 1}", "openings");
  for (const Config& config : {tune, match_of(60), sprt, openings}) {
    const Json calm = Rig(config).finish();
    REQUIRE(calm["finished"] == true);
    for (std::uint64_t seed = 0; seed < 8; ++seed) CHECK(stormy_summary(config, seed) == calm);
  }
}

}  // namespace
}  // namespace spar
