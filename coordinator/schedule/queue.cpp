#include "coordinator/schedule/queue.h"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "coordinator/config/identity.h"
#include "coordinator/config/read_config.h"
#include "coordinator/schedule/roll_back.h"
#include "coordinator/store/stored_run.h"

namespace spar {

Queue::Queue(Store& store, const TrustPolicy& policy, bool is_lasting, EngineList listed)
    : store_(&store), policy_(policy), is_lasting_(is_lasting), listed_(std::move(listed)) {
  store.transact([&] { store.release_runs(); });
  for (const Ban& ban : store.bans()) bans_.emplace(ban.worker, ban);
  if (!is_lasting) return;
  for (const RunRow& row : store.runs()) {
    if (row.state != RunState::kQueued) continue;
    try {
      start(row, [&] { return stored_config(row); });
    } catch (const WriteFailure&) {
      throw;
    } catch (const std::runtime_error&) {
      // It is marked as failed, and must not keep the others from being played.
      continue;
    }
  }
}

void Queue::fail(const RunRow& row, std::string_view why) {
  if (is_lasting_) spdlog::warn("run {} cannot go on: {}", row.id, printable(why));
  runs_.erase(row.id);
  Json summary = StoredRun(*store_, row).summary();
  summary["failure"] = trouble_json(Trouble(why, {}));
  store_->transact([&] { store_->set_summary(row.id, summary.dump()); });
}

Config Queue::stored_config(const RunRow& row) const {
  if (!row.is_submitted) {
    throw InputError(
        fmt::format("run {} was not submitted; submit its config to go on with it", row.id));
  }
  const Json stored = Json::parse(row.config);
  if (const auto why = why_outdated(stored))
    throw InputError(fmt::format("run {} is outdated: {}", row.id, *why));
  Config config = unpack_config(store_->submission(row.id), listed_);
  if (const auto changes = changes_between(stored, resolved_json(config)); !changes.empty()) {
    throw InputError(fmt::format(
        "spar or an engine has changed, and would play other games than run {} has ({}); "
        "submit it again for a new run",
        row.id, fmt::join(changes, "; ")));
  }
  return config;
}

Scheduler& Queue::load(RunRow row, Config config) {
  roll_back(*store_, row, config);
  const std::int64_t run = row.id;
  auto scheduler = std::make_unique<Scheduler>(*store_, std::move(row), std::move(config), policy_);
  return *(runs_[run].scheduler = std::move(scheduler));
}

Scheduler& Queue::start(const RunRow& row, const std::function<Config()>& config) {
  try {
    load(row, config());
  } catch (const WriteFailure&) {
    throw;
  } catch (const std::runtime_error& error) {
    fail(row, error.what());
    throw;
  }
  set_state(row.id, RunState::kRunning);
  return at(row.id);
}

Scheduler& Queue::add(const RunRow& row, Config config) {
  return start(row, [&] { return std::move(config); });
}

void Queue::set_state(std::int64_t run, RunState state) {
  store_->transact([&] { store_->set_state(run, state); });
  const auto entry = runs_.find(run);
  if (entry == runs_.end()) return;
  if (std::exchange(entry->second.state, state) != state) entry->second.scheduler->forget_rate();
  entry->second.scheduler->publish();
  if (state == RunState::kStopped && is_lasting_) runs_.erase(entry);
}

void Queue::pause(const RunRow& row) {
  if (row.state == RunState::kPaused) return;
  if (row.state != RunState::kRunning || !runs_.contains(row.id))
    throw InputError(fmt::format("run {} is not running", row.id));
  set_state(row.id, RunState::kPaused);
}

void Queue::resume(const RunRow& row) {
  // Workers that have left it get another try.
  if (runs_.contains(row.id) && !(is_lasting_ && at(row.id).health().has_problems())) {
    set_state(row.id, RunState::kRunning);
  } else {
    add(row, stored_config(row));
  }
}

void Queue::stop(const RunRow& row) { set_state(row.id, RunState::kStopped); }

void Queue::remove(const RunRow& row) {
  if (row.state == RunState::kRunning)
    throw InputError(fmt::format("run {} is running; stop it first", row.id));
  runs_.erase(row.id);
  store_->transact([&] { store_->delete_run(row.id); });
}

bool Queue::may_steer(std::int64_t run) const {
  return is_lasting_ || (runs_.contains(run) && state_of(run) != RunState::kStopped);
}

bool Queue::is_done() const {
  return !is_lasting_ && std::ranges::all_of(runs_, [](const auto& run) {
    return run.second.scheduler->finished();
  });
}

const GameInfo* Queue::only_game() const {
  return is_lasting_ || runs_.empty() ? nullptr : runs_.begin()->second.scheduler->config().game;
}

Scheduler* Queue::find(std::uint64_t key) const {
  for (const auto& [id, entry] : runs_) {
    if (entry.scheduler->row().key == key) return entry.scheduler.get();
  }
  return nullptr;
}

std::vector<const Scheduler*> Queue::schedulers() const {
  std::vector<const Scheduler*> all;
  all.reserve(runs_.size());
  for (const auto& [id, entry] : runs_) all.push_back(entry.scheduler.get());
  return all;
}

std::vector<Claim> Queue::claims(std::int64_t cores) const {
  std::vector<Claim> claims;
  for (const auto& [id, entry] : runs_) {
    if (entry.state != RunState::kRunning) continue;
    const Scheduler& scheduler = *entry.scheduler;
    claims.push_back({.run = id,
                      .priority = scheduler.config().priority,
                      .share = scheduler.config().share,
                      .busy_cores = scheduler.busy_cores(),
                      .batch = scheduler.usual_batch(cores)});
  }
  return claims;
}

std::optional<Queue::Work> Queue::lease(const WorkerInfo& worker, std::int64_t most,
                                        std::int64_t cores, Instant now) {
  std::vector<Claim> ranked = claims(cores);
  shares_.rank(ranked);
  for (const Claim& claim : ranked) {
    if (auto assignment = at(claim.run).lease(worker, most, cores, now))
      return Work{.scheduler = &at(claim.run), .assignment = std::move(*assignment)};
  }
  return std::nullopt;
}

std::optional<Queue::Work> Queue::lease_to_arbiter(Instant now) {
  for (auto& [id, entry] : runs_) {
    if (auto assignment = entry.scheduler->lease_to_arbiter(now))
      return Work{.scheduler = entry.scheduler.get(), .assignment = std::move(*assignment)};
  }
  return std::nullopt;
}

bool Queue::has_offer() const {
  return std::ranges::any_of(runs_, [](const auto& run) {
    return run.second.state == RunState::kRunning && run.second.scheduler->has_offer();
  });
}

void Queue::release_all(WorkerId worker) {
  for (auto& [id, entry] : runs_) entry.scheduler->release_all(worker);
}

void Queue::accept(std::span<Report> reports, Instant now) {
  if (reports.empty()) return;
  std::vector<Ban> bans;
  std::int64_t games = 0;
  store_->transact([&] {
    for (Report& report : reports) {
      Scheduler* scheduler = find(report.run_key);
      if (scheduler != nullptr && !scheduler->has_barred(report.worker))
        games += scheduler->accept(report, now);
    }
    for (auto& [id, entry] : runs_) {
      entry.scheduler->catch_up();
      for (const WorkerId worker : entry.scheduler->take_confirmed()) ++passed_audits_[worker];
      std::ranges::move(entry.scheduler->take_bans(), std::back_inserter(bans));
    }
    for (const Ban& ban : bans) store_->add_ban(ban);
  });
  totals_.games += games;
  totals_.reports += std::ssize(reports);
  ++totals_.commits;
  if (!bans.empty()) bar(bans);
  close_ended_runs();
}

void Queue::bar(const std::vector<Ban>& bans) {
  for (const Ban& ban : bans) {
    const auto [first, last] = bans_.equal_range(ban.worker);
    if (std::none_of(first, last, [&](const auto& known) {
          return known.second.run == 0 || known.second.run == ban.run;
        })) {
      spdlog::warn("worker {} is barred: {}", ban.worker_name, ban.reason);
      ++totals_.bans;
    }
    bans_.emplace(ban.worker, ban);
    if (ban.run == 0) release_all(ban.worker);
  }
  for (const RunRow& row : store_->runs()) {
    if (store_->suspect_batches(row.id).empty()) continue;
    if (!runs_.contains(row.id)) {
      spdlog::warn("run {} has unconfirmed games of a barred worker; resuming it plays them anew",
                   row.id);
      continue;
    }
    const std::unique_ptr<Scheduler> earlier = std::move(runs_.at(row.id).scheduler);
    load(row, earlier->config()).inherit(*earlier);
    ++totals_.rollbacks;
  }
}

const Ban* Queue::ban_of(WorkerId worker) const {
  const auto [first, last] = bans_.equal_range(worker);
  const auto found = std::find_if(first, last, [&](const auto& entry) {
    return entry.second.run == 0 || (!is_lasting_ && runs_.contains(entry.second.run));
  });
  return found == last ? nullptr : &found->second;
}

std::optional<std::int64_t> Queue::passed_audits(WorkerId worker) const {
  if (worker == policy_.own_worker) return std::nullopt;
  const auto found = passed_audits_.find(worker);
  return found == passed_audits_.end() ? 0 : found->second;
}

void Queue::close_ended_runs() {
  for (const Scheduler* scheduler : schedulers()) {
    if (!scheduler->finished() && !scheduler->failure()) continue;
    const std::int64_t run = scheduler->row().id;
    at(run).publish();
    if (!is_lasting_) continue;
    if (const auto& failure = scheduler->failure()) {
      spdlog::warn("run {} has failed: {}", run, failure->what());
    } else {
      spdlog::info("run {} is finished", run);
    }
    set_state(run, RunState::kStopped);
  }
}

void Queue::publish() {
  store_->transact([&] {
    for (auto& [id, entry] : runs_) entry.scheduler->publish();
  });
}

void Queue::tick(std::int64_t cores, Instant now) {
  using std::chrono::milliseconds;
  shares_.charge(claims(cores), cores, now - ticked_.value_or(now));
  ticked_ = now;
  close_ended_runs();
  if (now - reviewed_ < milliseconds(100)) return;
  reviewed_ = now;
  for (auto& [id, entry] : runs_) entry.scheduler->review(now);

  if (now < next_summaries_) return;
  const Instant began = steady_now();
  for (auto& [id, entry] : runs_) {
    if (cores > 0) {
      entry.scheduler->measure_rate(now);
    } else {
      entry.scheduler->forget_rate();
    }
  }
  publish();
  // A large opening tree makes for a slow summary, which must not slow the runs.
  next_summaries_ = now + std::max<Duration>(milliseconds(1000), 50 * (steady_now() - began));
}

}  // namespace spar
