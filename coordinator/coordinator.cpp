#include "coordinator/coordinator.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "coordinator/runs/load_config.h"
#include "coordinator/runs/registry.h"
#include "coordinator/runs/stages.h"
#include "coordinator/store/start_run.h"
#include "coordinator/store/stored_run.h"

namespace spar {

Coordinator::Coordinator(CoordinatorOptions options)
    : options_(std::move(options)),
      store_(options_.store_path, Store::Access::kCreate, options_.disk),
      jobs_(options_.job_threads, [this] { requests_.post([] {}); }),  // Wakes the queue's thread.
      queue_(store_, jobs_, options_.trust, options_.listed) {}

Queue::Loaded Coordinator::play_only(const RunRow& row, const Config& config) {
  only_ = {.id = row.id, .config = config};
  return queue_.add(row, config);
}

bool Coordinator::is_done() const {
  return only_ && !queue_.holds(only_->id) && only_->scheduler && only_->scheduler->finished();
}

std::string Coordinator::file_part(const std::string& digest, std::size_t part) const {
  for (const SharedPlayer& player :
       only_ ? only_->config.playing() : std::span<const SharedPlayer>()) {
    if (!player->external || player->external->network.digest != digest) continue;
    if (const SharedBytes& bytes = player->external->network.bytes)
      return bytes->substr(std::min(part * Store::kFilePart, bytes->size()), Store::kFilePart);
  }
  return store_.file_part(digest, static_cast<std::int64_t>(part));
}

void Coordinator::tick(Instant now) {
  queue_.collect_jobs(now);
  if (only_ && queue_.schedulers().contains(only_->id))
    only_->scheduler = queue_.schedulers().at(only_->id);
  for (const auto& ended : queue_.close_ended_runs()) {
    if (only_) {
      follow_stages(ended);
    } else if (const auto& failure = ended->failure()) {
      spdlog::warn("run {} has failed: {}", ended->row().id, failure->message);
    } else {
      spdlog::info("run {} is finished", ended->row().id);
    }
  }
  workers_.tick(now);
  ref_questions_.tick(now);
  queue_.tick(workers_, now);
}

void Coordinator::follow_stages(const std::shared_ptr<const Scheduler>& ended) {
  if (!only_ || ended->config().next_stages.empty()) return;
  const StoredSummary summary = ended->summary();
  if (!summary.next_run) return;
  const std::string winner = find_run_kind(summary.kind).winner(summary).value_or("");
  only_->id = *summary.next_run;
  only_->config = next_stage(ended->config(), winner, summary.run);
  only_->scheduler.reset();
  only_->earlier_stages.push_back(ended);
}

// Asking throws once the coordinator is stopping, when nothing that is awaited will come.
template <class Result>
Result Coordinator::await(const std::shared_future<Result>& result) {
  while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) await_turn();
  return result.get();
}

Commits Coordinator::resolve(const std::set<Ref>& refs) {
  Commits commits;
  std::map<Ref, std::shared_future<std::string>> asked;
  for (const Ref& ref : refs) {
    const auto here = std::ranges::find(options_.listed, ref.engine, &ListedEngine::name);
    if (here != options_.listed.end()) {
      commits[ref] = options_.find_commit(*here, ref.name);
    } else {
      asked[ref] = requests_.ask([&] {
        require_queue();
        return ref_questions_.ask(ref);
      });
    }
  }
  for (const auto& [ref, answer] : asked) commits[ref] = await(answer);
  return commits;
}

Submitted Coordinator::submit(const Submission& submission, StartOptions options) {
  // The store ends each with one.
  for (const std::string& change : submission.overrides) {
    if (change.find('\0') != std::string::npos) throw InputError("--set cannot hold a NUL");
  }
  Config config = unpack_config(submission, options_.listed);
  config = pin_commits(config, resolve(unpinned_refs(config)));
  Queue::Loaded loaded;
  Submitted submitted = requests_.ask([&] {
    require_queue();
    options.submission = &submission;
    const StartedRun started = start_run(store_, config, options);
    loaded = queue_.add_started(started, config);
    spdlog::info("run {} is submitted{}", started.row.id, started.is_new ? "" : " again");
    return Submitted{.run = started.row.id,
                     .is_new = started.is_new,
                     .difference = started.difference,
                     .cores = workers_.cores()};
  });
  submitted.resumed_games = await(loaded);
  await_turn();  // A run that was finished already has then gone on to its next stage.
  return submitted;
}

RunStatus Coordinator::steer(std::string_view run, Steering steering) {
  Queue::Loaded loaded;
  const std::int64_t id = requests_.ask([&] {
    const RunRow row = find_only_run(store_, run);
    if (!is_steerable(row.id)) {
      throw InputError(fmt::format(
          "this coordinator plays a single run, and not run {}; `spar serve` keeps a queue",
          row.id));
    }
    if (steering == Steering::kPause) queue_.pause(row);
    if (steering == Steering::kResume) loaded = queue_.resume(row);
    if (steering == Steering::kStop) queue_.stop(row);
    return row.id;
  });
  if (loaded.valid()) await(loaded);
  const Store reader(options_.store_path, Store::Access::kRead);
  return run_status(reader, find_run(reader, std::to_string(id)), true);
}

RunStatus Coordinator::remove(std::string_view run) {
  return requests_.ask([&] {
    require_queue();
    const RunRow row = find_run_to_delete(store_, run);
    RunStatus last = run_status(store_, row, true);
    queue_.remove(row);
    return last;
  });
}

bool Coordinator::may_steer(std::int64_t run) {
  return requests_.ask([&] { return is_steerable(run); });
}

RunStatus Coordinator::status(std::string_view run) {
  const Store reader(options_.store_path, Store::Access::kRead);
  RunStatus status = run_status(reader, find_run(reader, run), true);
  await_turn();
  return status;
}

FleetStatus Coordinator::fleet() {
  const Store reader(options_.store_path, Store::Access::kRead);
  auto faults = reader.faults_by_worker();
  std::vector<WorkerStatus> workers = requests_.ask([&] { return worker_status(); });
  for (WorkerStatus& worker : workers) worker.faults = faults[worker.worker];
  return {.barred = reader.bans(), .workers = std::move(workers)};
}

bool Coordinator::takes_submissions() {
  return requests_.ask([&] { return !only_; });
}

bool Coordinator::is_steerable(std::int64_t run) const { return !only_ || queue_.holds(run); }

void Coordinator::require_queue() const {
  if (only_)
    throw InputError("this coordinator plays a single run; `spar serve` keeps a queue of them");
}

std::vector<WorkerStatus> Coordinator::worker_status() const {
  std::vector<WorkerStatus> workers;
  for (const auto& [id, member] : workers_.members()) {
    WorkerStatus status{.worker = member.info.name,
                        .cores = member.info.cores,
                        .games = member.games,
                        .games_per_second = member.meter.rate()};
    if (const std::int64_t speed = member.info.speed.nodes_per_second; speed > 0)
      status.nodes_per_second = speed;
    if (id != options_.trust.own_worker) status.passed_audits = queue_.passed_audits(id);
    if (!member.building.empty()) status.building = member.building;
    workers.push_back(std::move(status));
  }
  std::ranges::sort(workers, {}, &WorkerStatus::worker);
  return workers;
}

// After a turn of the queue's thread, whatever a reader has seen is in the store's one file.
void Coordinator::await_turn() {
  requests_.ask([] { return true; });
}

}  // namespace spar
