// The part of the queue that loads, steers and closes runs.
#include <ranges>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "coordinator/queue/queue.h"
#include "coordinator/runs/registry.h"
#include "coordinator/runs/stages.h"
#include "coordinator/store/start_run.h"

namespace spar {

Queue::Loaded Queue::add(const RunRow& row, Config config) {
  paused_.erase(row.id);
  return load(row, [config = std::move(config)](const Store& /*store*/) { return config; });
}

std::int64_t Queue::add_queued_runs() {
  for (const RunRow& row : store_->runs({.is_queued = true})) add_submitted(row);
  return std::ssize(loading_);
}

Queue::Loaded Queue::add_submitted(const RunRow& row) {
  paused_.erase(row.id);
  return load(row, [row, listed = listed_](const Store& store) {
    return submitted_config(store, row, listed);
  });
}

Queue::Loaded Queue::add_started(const StartedRun& started, Config config) {
  return started.is_as_stored ? add_submitted(started.row) : add(started.row, std::move(config));
}

// Nothing writes to the run's games meanwhile, since it has no scheduler.
Queue::Loaded Queue::load(const RunRow& row, ConfigSource config) {
  runs_.erase(row.id);
  Loading& loading = loading_[row.id];
  loading.row = row;
  loading.job = jobs_->start([path = store_->path(), run = row.id, config = std::move(config),
                              policy = policy_, &stop = jobs_->stop()] {
    const Store reader(path, Store::Access::kRead);
    return load_run(reader, run, config(reader), policy, stop);
  });
  return loading.loaded;
}

void Queue::collect_jobs(Instant now) {
  for (auto next = loading_.begin(); next != loading_.end();) {
    Loading& loading = next->second;
    try {
      if (is_ready(loading.job)) finish_loading(loading);
    } catch (const WriteFailure&) {
      throw;
    } catch (const std::runtime_error& error) {
      fail(loading.row, error.what());
      loading.promise.set_exception(std::current_exception());
    }
    next = loading.job.valid() ? std::next(next) : loading_.erase(next);
  }
  if (std::ranges::any_of(runs_ | std::views::values, &Scheduler::has_job_result)) accept({}, now);
}

void Queue::finish_loading(Loading& loading) {
  LoadedRun loaded = loading.job.get();
  RunRow& row = loading.row;
  // Another worker may have been barred meanwhile.
  const bool is_current = loaded.suspects == Suspects(*store_, row.id);
  if (!is_current || !loaded.suspects.empty()) {
    if (is_current) roll_back(*store_, row, loaded);
    load(row, [config = loaded.config](const Store& /*store*/) { return *config; });
    return;
  }
  const auto scheduler = std::make_shared<Scheduler>(*store_, *jobs_, row, std::move(loaded));
  if (loading.rolled_back) scheduler->inherit(*loading.rolled_back);
  runs_[row.id] = scheduler;
  // Nobody may read that it is finished before closing it has added its next stage.
  if (!scheduler->finished())
    set_state(row.id, is_paused(row.id) ? RunState::kPaused : RunState::kRunning);
  loading.promise.set_value(scheduler->games());
}

void Queue::fail(const RunRow& row, std::string_view why) {
  spdlog::warn("run {} cannot go on: {}", row.id, printable(why));
  runs_.erase(row.id);
  StoredSummary summary = read_summary(*store_, row);
  summary.failure = {printable(why)};
  store_->transact([&] { store_summary(*store_, row.id, summary_rows(summary)); });
}

void Queue::set_state(std::int64_t run, RunState state) {
  const bool was_paused = paused_.erase(run) > 0;
  if (state == RunState::kPaused) paused_.insert(run);
  store_->transact([&] {
    store_->set_state(run, state);
    if (!runs_.contains(run)) return;
    if (was_paused || state != RunState::kRunning) runs_.at(run)->forget_rate();
    runs_.at(run)->publish();
  });
  store_->checkpoint();
  if (state == RunState::kStopped) forget(run);
}

void Queue::forget(std::int64_t run) {
  runs_.erase(run);
  if (auto loading = loading_.extract(run)) loading.mapped().promise.set_value(0);
}

void Queue::pause(const RunRow& row) {
  if (row.state == RunState::kPaused) return;
  if (!holds(row.id)) throw InputError(fmt::format("run {} is not running", row.id));
  set_state(row.id, RunState::kPaused);
}

Queue::Loaded Queue::resume(const RunRow& row) {
  if (!holds(row.id)) {
    check_resumable(row);
    set_state(row.id, RunState::kQueued);
    return add_submitted(row);
  }
  set_state(row.id, RunState::kRunning);
  if (loading_.contains(row.id)) return loading_.at(row.id).loaded;
  // Workers that have left it get another try.
  const Scheduler& scheduler = *runs_.at(row.id);
  return scheduler.health().problems().empty() ? Loaded() : add(row, scheduler.config());
}

void Queue::remove(const RunRow& row) {
  if (row.state == RunState::kRunning || (loading_.contains(row.id) && !is_paused(row.id)))
    throw InputError(fmt::format("run {} is running; stop it first", row.id));
  forget(row.id);
  store_->delete_run(row.id);
}

bool Queue::is_loading(std::uint64_t key) const {
  return std::ranges::any_of(loading_,
                             [&](const auto& entry) { return entry.second.row.key == key; });
}

std::vector<std::shared_ptr<Scheduler>> Queue::close_ended_runs() {
  std::vector<std::shared_ptr<Scheduler>> ended;
  // Closing one may take its next stage away, to load that anew.
  for (auto next = runs_.begin(); next != runs_.end();) {
    const std::shared_ptr<Scheduler> scheduler = next->second;
    if (scheduler->finished() || scheduler->failure()) {
      // If spar is killed between the two, the run is still in the queue, and ends again.
      go_on_from(*scheduler);
      stop(scheduler->row());
      ended.push_back(scheduler);
    }
    next = runs_.upper_bound(scheduler->row().id);
  }
  return ended;
}

void Queue::go_on_from(Scheduler& passed) {
  const Config& config = passed.config();
  if (config.next_stages.empty() || !passed.finished()) return;
  const std::optional<std::string> winner = find_run_kind(config.kind).winner(passed.summary());
  if (!winner) return;
  Config next = next_stage(config, *winner, passed.row().id);
  try {
    const RunRow row = start_next_stage(*store_, passed.row(), next).row;
    add(row, std::move(next));
    passed.set_next_run(row.id);
    spdlog::info("{} has passed run {}, and goes on to run {}", *winner, passed.row().id, row.id);
  } catch (const InputError& error) {
    spdlog::warn("{} cannot go on from run {}: {}", *winner, passed.row().id, error.what());
  }
}

}  // namespace spar
