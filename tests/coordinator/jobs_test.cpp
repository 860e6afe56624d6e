// Heavy work is done by jobs, and when they end changes no result.
#include <nlohmann/json.hpp>

#include "coordinator/runs/openings/table.h"
#include "coordinator/store/stored_run.h"
#include "tests/support/catch.h"
#include "tests/support/rig.h"

namespace spar {
namespace {

constexpr const char* kShortTune =
    "{game: loa, limit: {nodes: 20}, players: [{weights: plain}], priority: 1, tune: {games: 8, "
    "check_games: 2}}";
constexpr const char* kShortMatch =
    "{game: loa, limit: {nodes: 20}, players: [{}, {weights: plain}], match: {games: 6}}";

struct SlowJobs : Rig {
  SlowJobs() : Rig({.audit_share = 0}) {}

  void finish_with_jobs() {
    does_jobs_at_once = true;
    finish(worker);
  }

  v1::Worker worker = worker_named(1);
};

TEST_CASE_METHOD(SlowJobs, "Other runs go on while a tune waits for its fit") {
  submit(kShortTune);
  submit(kShortMatch);
  does_jobs_at_once = false;
  finish(worker);
  CHECK(status(1)["games"] == 8);
  CHECK(status(1)["weights"] == status(1)["start_weights"]);
  CHECK(status(2)["state"] == "finished");

  if (GENERATE(true, false)) restart();
  finish_with_jobs();
  CHECK(outcome_of(status(1)) == calm_outcome(kShortTune));
}

TEST_CASE_METHOD(SlowJobs, "A run that is being loaded can be paused, stopped or submitted again") {
  submit(kShortMatch);
  play_one(worker);
  queue().publish();
  does_jobs_at_once = false;
  restart();
  CHECK(status(1)["state"] == "queued");
  CHECK(status(1)["games"] == 2);
  CHECK_FALSE(lease(worker));
  CHECK_THAT(refusal([&] { queue().remove(row(1)); }), says("stop it first"));

  std::string state = "running";
  SECTION("pause") {
    queue().pause(row(1));
    state = "paused";
  }
  SECTION("stop") {
    queue().stop(row(1));
    state = "stopped";
  }
  SECTION("submit") { submit(kShortMatch); }
  does_jobs_at_once = true;
  CHECK(status(1)["state"] == state);
  CHECK(play_one(worker) == (state == "running"));

  queue().resume(row(1));
  finish(worker);
  CHECK(outcome_of(status(1)) == calm_outcome(kShortMatch));
}

TEST_CASE_METHOD(SlowJobs, "A run that gets more games is not finished, even if stopped at once") {
  submit("{game: loa, limit: {nodes: 10}, players: [{}, {}], match: {games: 2}}");
  finish(worker);
  const RunRow read_before = row(1);
  does_jobs_at_once = false;
  REQUIRE(submit("{game: loa, limit: {nodes: 10}, players: [{}, {}], match: {games: 4}}") == 1);
  CHECK(run_status(store(), read_before, true).state == RunState::kQueued);
  queue().stop(row(1));
  CHECK(status(1)["state"] == "stopped");
  CHECK(status(1)["games"] == 2);
}

TEST_CASE_METHOD(SlowJobs, "A resumed run is queued while it loads, and a pause then holds") {
  submit(kShortMatch);
  queue().pause(row(1));
  restart();
  does_jobs_at_once = false;
  queue().resume(row(1));
  CHECK(status(1)["state"] == "queued");
  queue().pause(row(1));
  const bool is_deleted = GENERATE(true, false);
  if (is_deleted) queue().remove(row(1));
  does_jobs_at_once = true;
  CHECK_FALSE(lease(worker));
  CHECK(store().runs().empty() == is_deleted);
}

TEST_CASE("A short job does not wait behind long ones") {
  std::promise<void> release;
  JobPool pool(CoordinatorOptions().job_threads, [] {});
  const std::shared_future<void> released = release.get_future();
  for (int job = 0; job < 20; ++job) pool.start([released] { released.wait(); });
  CHECK(pool.start([] {}).wait_for(std::chrono::minutes(1)) == std::future_status::ready);
  release.set_value();
}

TEST_CASE_METHOD(SlowJobs, "A job writes a large summary, while the games that arrive wait") {
  submit("{game: loa, limit: {nodes: 20}, start_from: {moves: d1-b3}, openings: {games: 2000}}");
  does_jobs_at_once = false;
  const auto stored_games = [&] { return read_summary(store(), row(1)).games; };
  play_one(worker, 2);
  wait(std::chrono::seconds(2));
  play_one(worker, 2);
  CHECK(stored_games() == 0);

  REQUIRE(do_job());
  CHECK(stored_games() == 2);
  CHECK(run_status(store(), row(1), true).results_as<OpeningTable>()->start.games == 2);
  CHECK(status(1)["games"] == 4);
}

TEST_CASE("A pool does jobs on its threads, and passes on what they throw") {
  std::atomic<int> done = 0;
  {
    JobPool pool(2, [&] { ++done; });
    auto thread = pool.start([] { return std::this_thread::get_id(); });
    auto error = pool.start([]() -> int { throw InputError("no"); });
    CHECK(thread.get() != std::this_thread::get_id());
    CHECK(refusal([&] { return error.get(); }) == "no");
  }
  CHECK(done == 2);
}

}  // namespace
}  // namespace spar
