#include "tests/support/rig.h"

#include <unistd.h>

#include <map>

#include "coordinator/runs/load_config.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/store/start_run.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/json_fields.h"
#include "engine/games/registry.h"
#include "engine/search/self_play.h"
#include "proto/protocol_version.h"
#include "worker/tasks/play_batch.h"

namespace spar {

v1::Worker worker_named(WorkerId id) {
  v1::Worker worker;
  worker.set_id(id);
  worker.set_name("w" + std::to_string(id));
  worker.set_cores(1);
  worker.set_protocol_version(kProtocolVersion);
  for (const char* game : {"loa", "pillar-dice"})
    (*worker.mutable_engine_signatures())[game] = engine_signature(find_game(game));
  return worker;
}

v1::ReportRequest play_honestly(const v1::Batch& batch, const v1::Worker& worker) {
  static std::map<std::string, v1::PlayedGame> known;
  const std::atomic<bool> never = false;
  v1::ReportRequest report;
  *report.mutable_worker() = worker;
  *report.mutable_batch() = batch.id();
  if (batch.has_analysis())
    *report.mutable_analysis() = play_built_in(batch, steady_now, never).analysis();
  report.set_elapsed_ns(std::int64_t{20'000'000} * batch.fixtures_size());
  for (const v1::Fixture& fixture : batch.fixtures()) {
    const std::string key = batch.game() + batch.resign().SerializeAsString() +
                            batch.players(static_cast<int>(fixture.first())).SerializeAsString() +
                            batch.players(static_cast<int>(fixture.second())).SerializeAsString() +
                            batch.guide().SerializeAsString() + batch.judge().SerializeAsString() +
                            fixture.position() + fixture.moves() +
                            std::to_string(fixture.random_plies()) + " " +
                            std::to_string(fixture.seed());
    if (!known.contains(key)) {
      v1::Batch single = batch;
      single.clear_fixtures();
      *single.add_fixtures() = fixture;
      known[key] = play_built_in(single, steady_now, never).games(0);
    }
    *report.add_games() = known[key];
  }
  return report;
}

v1::ReportRequest play_wrongly(v1::Batch batch, const v1::Worker& worker) {
  for (v1::Player& player : *batch.mutable_players()) {
    for (int& weight : *player.mutable_built_in()->mutable_weights()) weight = 1 - weight;
  }
  return play_honestly(batch, worker);
}

// In memory if it can be, since thousands of commits are synced.
Rig::Rig(const TrustPolicy& policy)
    : policy_(policy),
      scratch_(access("/dev/shm", W_OK) == 0 ? "/dev/shm"
                                             : std::filesystem::temp_directory_path()) {
  restart();
}

void Rig::restart() {
  dispatcher_.reset();
  coordinator_.reset();
  ++policy_.seed;
  coordinator_ = std::make_unique<Coordinator>(
      CoordinatorOptions{.store_path = scratch_.path("db"), .trust = policy_, .job_threads = 0});
  dispatcher_ = std::make_unique<Dispatcher>(*coordinator_);
  queue().add_queued_runs();
  settle();
}

bool Rig::do_job() const {
  const bool has_done = coordinator_->jobs().run_next();
  queue().collect_jobs(now);
  return has_done;
}

void Rig::settle() const {
  // A run that ends may bring its next stage.
  for (bool has_closed = true; has_closed; has_closed = !queue().close_ended_runs().empty()) {
    while (does_jobs_at_once && do_job()) {
    }
  }
}

std::int64_t Rig::submit(const std::string& yaml, const std::map<std::string, std::string>& files,
                         const std::string& owner) {
  Submission submission{.config = "run.yaml",
                        .files = {{"run.yaml", std::make_shared<std::string>(yaml)}}};
  for (const auto& [name, text] : files)
    submission.files[name] = std::make_shared<std::string>(text);
  Config config = unpack_config(submission);
  const StartedRun started =
      start_run(store(), config, {.owner = owner, .submission = &submission});
  queue().add_started(started, config);
  wait({});
  return started.row.id;
}

RunRow Rig::row(std::int64_t run) const { return find_run(store(), std::to_string(run)); }

Json Rig::status(std::int64_t run) const {
  settle();
  queue().publish();
  return json_of(run_status(store(), row(run), true));
}

std::optional<v1::Batch> Rig::lease(const v1::Worker& worker, int most) {
  settle();
  v1::LeaseRequest request;
  *request.mutable_worker() = worker;
  request.set_most_games(most);
  dispatcher_->admit(worker, now);
  const auto response = dispatcher_->offer(request, now);
  return response ? std::optional(response->batch()) : std::nullopt;
}

void Rig::deliver(const v1::ReportRequest& report) const {
  dispatcher_->receive(report, now);
  dispatcher_->commit(now);
  settle();
}

bool Rig::play_one(const v1::Worker& worker, int most) {
  const auto batch = lease(worker, most);
  if (batch) deliver(play_honestly(*batch, worker));
  return batch.has_value();
}

bool Rig::arbitrate() const {
  const auto batch = dispatcher_->batch_for_arbiter(now);
  if (!batch) return false;
  dispatcher_->receive_from_arbiter(play_honestly(*batch, {}));
  dispatcher_->commit(now);
  settle();
  return true;
}

void Rig::finish(const v1::Worker& worker) {
  while (play_one(worker) || arbitrate()) {
  }
}

void Rig::wait(Duration time) {
  settle();
  coordinator_->tick(now += time);
}

Json outcome_of(Json status) {
  for (const char* key : {"run", "created", "started"}) status.erase(key);
  return status;
}

Json calm_outcome(const std::string& yaml) {
  Rig rig({.audit_share = 0});
  const std::int64_t run = rig.submit(yaml);
  rig.finish(worker_named(1));
  return outcome_of(rig.status(run));
}

}  // namespace spar
