// How many cores a tune can use.
#include <iostream>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/rig.h"

namespace spar {
namespace {

// One-core workers against the real queue, in simulated time. A game takes 5 to 15 seconds, and a
// fit 2.
class SimulatedFleet {
 public:
  explicit SimulatedFleet(int cores) {
    for (int id = 1; id <= cores; ++id) idle_.push_back(worker_named(id));
  }

  // The share of their time that the cores spend playing.
  double occupancy(const std::string& tune) {
    rig_.submit(
        "{game: loa, limit: {nodes: 10}, players: [{weights: plain}], tune: {check_games: 0, " +
        tune + "}}");
    rig_.does_jobs_at_once = false;
    const auto cores = static_cast<double>(idle_.size());
    const Instant start = rig_.now;
    while (rig_.queue().holds(1)) {
      lease_to_idle();
      const auto event = events_.extract(events_.begin());
      rig_.now = event.key();
      event.mapped()();
    }
    return seconds(busy_) / cores / seconds(rig_.now - start);
  }

 private:
  void lease_to_idle() {
    for (; !idle_.empty(); idle_.pop_back()) {
      const auto batch = rig_.lease(idle_.back());
      if (!batch) break;
      Duration time{};
      for (int game = 0; game < batch->fixtures_size(); ++game)
        time += std::chrono::milliseconds(5000 + random_.below(10'000));
      busy_ += time;
      v1::ReportRequest report = play_honestly(*batch, idle_.back());
      report.set_elapsed_ns(time.count());
      events_.emplace(rig_.now + time, [this, report] {
        rig_.deliver(report);
        idle_.push_back(report.worker());
      });
    }
    if (!rig_.queue().holds(1) || !rig_.queue().find(rig_.row(1).key)->run().needs_step() ||
        std::exchange(is_fitting_, true))
      return;
    events_.emplace(rig_.now + std::chrono::seconds(2), [this] {
      is_fitting_ = false;
      rig_.do_job();
      rig_.queue().close_ended_runs();
    });
  }

  Rig rig_{{.audit_share = 0}};
  Random random_{1};
  std::vector<v1::Worker> idle_;
  std::multimap<Instant, std::function<void()>> events_;
  bool is_fitting_ = false;
  Duration busy_{};
};

TEST_CASE("A window keeps a fleet busy that the usual rounds leave idle") {
  CHECK(SimulatedFleet(50).occupancy("games: 1200, window: 50") > 0.7);
  CHECK(SimulatedFleet(50).occupancy("games: 1200") < 0.5);
}

TEST_CASE("Benchmark: a tune on a thousand cores", "[.]") {
  for (const char* window : {"", ", window: 500", ", window: 750", ", window: 1000"}) {
    const std::string tune = fmt::format("games: 24000{}", window);
    const double occupancy = SimulatedFleet(1000).occupancy(tune);
    std::cout << fmt::format("| {} | {:.0f}% |\n", tune, 100 * occupancy);
    CHECK(occupancy <= 1);
  }
}

TEST_CASE("With a window, a fit applies from that many pairs on, and they stay in play meanwhile") {
  const Config config = config_from(
      "{game: loa, limit: {nodes: 20}, players: [{weights: plain}], tune: {games: 200, "
      "check_games: 0, window: 15}}",
      "tune");
  const auto run = make_run(config);
  std::int64_t played = 0;
  for (; !run->needs_step(); ++played)
    run->absorb(play_fixture(config, run->fixture(played), played));
  CHECK(run->horizon() == played + 30);
  run->adopt(run->step_job()());
  CHECK(run->fixture(played + 29).first->built_in == config.game->plain_engine());
  CHECK(run->fixture(played + 30).first->built_in != config.game->plain_engine());
}

}  // namespace
}  // namespace spar
