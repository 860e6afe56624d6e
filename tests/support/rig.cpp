#include "tests/support/rig.h"

#include <unistd.h>

#include <map>

#include "coordinator/config/read_config.h"
#include "coordinator/store/start_run.h"
#include "coordinator/store/status.h"
#include "coordinator/store/stored_run.h"
#include "engine/registry.h"
#include "engine/self_play.h"
#include "proto/protocol_version.h"
#include "worker/play_batch.h"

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
  report.set_elapsed_ns(std::int64_t{20'000'000} * batch.fixtures_size());
  for (const v1::Fixture& fixture : batch.fixtures()) {
    const std::string key = batch.game() + batch.resign().SerializeAsString() +
                            batch.players(static_cast<int>(fixture.first())).SerializeAsString() +
                            batch.players(static_cast<int>(fixture.second())).SerializeAsString() +
                            fixture.moves() + std::to_string(fixture.seed());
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
  queue_.reset();
  store_.reset();
  ++policy_.seed;
  store_ = std::make_unique<Store>(scratch_.path("db"), Store::Access::kCreate);
  queue_ = std::make_unique<Queue>(*store_, policy_, true);
  dispatcher_ = std::make_unique<Dispatcher>(*queue_);
}

std::int64_t Rig::submit(const std::string& yaml) {
  const Submission submission{.config = "run.yaml",
                              .files = {{"run.yaml", std::make_shared<std::string>(yaml)}}};
  const Config config = unpack_config(submission);
  const std::int64_t run =
      queue_->add(start_run(*store_, config, false, &submission).row, config).row().id;
  wait({});
  return run;
}

RunRow Rig::row(std::int64_t run) const { return find_run(*store_, std::to_string(run)); }

Json Rig::status(std::int64_t run) const {
  queue_->publish();
  return run_status(*store_, row(run), true);
}

std::optional<v1::Batch> Rig::lease(const v1::Worker& worker, int most) {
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
  return true;
}

void Rig::finish(const v1::Worker& worker) {
  while (play_one(worker) || arbitrate()) {
  }
}

void Rig::wait(Duration time) { dispatcher_->tick(now += time); }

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
