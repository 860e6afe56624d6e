// The part of the queue that deals with workers. See also queue_runs.cpp.
#include "coordinator/queue/queue.h"

#include <spdlog/spdlog.h>

namespace spar {

Queue::Queue(Store& store, JobPool& jobs, const TrustPolicy& policy, EngineList listed)
    : store_(&store), jobs_(&jobs), policy_(policy), listed_(std::move(listed)) {
  store.transact([&] { store.release_runs(); });
  store.checkpoint();
  for (const Ban& ban : store.bans()) bans_.emplace(ban.worker, ban);
}

Scheduler* Queue::find(std::uint64_t key) const {
  for (const auto& [id, scheduler] : runs_) {
    if (scheduler->row().key == key) return scheduler.get();
  }
  return nullptr;
}

std::vector<Demand> Queue::demands(std::int64_t cores) const {
  std::vector<Demand> demands;
  for (const auto& [id, scheduler] : runs_) {
    if (is_paused(id)) continue;
    demands.push_back({.run = id,
                       .priority = scheduler->config().priority,
                       .share = scheduler->config().share,
                       .busy_cores = scheduler->busy_cores(),
                       .batch = scheduler->usual_batch(cores)});
  }
  return demands;
}

std::optional<Queue::Work> Queue::lease(const WorkerInfo& worker, std::int64_t most,
                                        std::int64_t cores, Instant now) {
  std::vector<Demand> ranked = demands(cores);
  shares_.rank(ranked);
  for (const Demand& demand : ranked) {
    Scheduler& scheduler = *runs_.at(demand.run);
    if (auto assignment = scheduler.lease(worker, most, cores, now))
      return Work{.scheduler = &scheduler, .assignment = std::move(*assignment)};
  }
  return std::nullopt;
}

std::optional<Queue::Work> Queue::lease_to_arbiter(Instant now) {
  for (const auto& [id, scheduler] : runs_) {
    if (auto assignment = scheduler->lease_to_arbiter(now))
      return Work{.scheduler = scheduler.get(), .assignment = std::move(*assignment)};
  }
  return std::nullopt;
}

bool Queue::has_offer() const {
  return std::ranges::any_of(
      runs_, [&](const auto& run) { return !is_paused(run.first) && run.second->has_offer(); });
}

void Queue::release_all(WorkerId worker) {
  for (const auto& [id, scheduler] : runs_) scheduler->release_all(worker);
}

void Queue::accept(std::span<Report> reports, Instant now) {
  std::vector<Ban> bans;
  std::int64_t games = 0;
  store_->transact([&] {
    for (Report& report : reports) {
      Scheduler* scheduler = find(report.run_key);
      if (scheduler != nullptr && !scheduler->has_barred(report.worker))
        games += scheduler->accept(report, now);
    }
    for (const auto& [id, scheduler] : runs_) {
      scheduler->catch_up();
      for (const WorkerId worker : scheduler->take_confirmed()) ++passed_audits_[worker];
      std::ranges::move(scheduler->take_bans(), std::back_inserter(bans));
    }
    for (const Ban& ban : bans) store_->add_ban(ban);
  });
  totals_.games += games;
  totals_.reports += std::ssize(reports);
  if (!reports.empty()) ++totals_.commits;
  if (!bans.empty()) bar(bans);
}

void Queue::bar(const std::vector<Ban>& bans) {
  for (const Ban& ban : bans) {
    if (ban_of(ban.worker, ban.run) == nullptr) {
      spdlog::warn("worker {} is barred: {}", ban.worker_name, ban.reason);
      ++totals_.bans;
    }
    bans_.emplace(ban.worker, ban);
    if (ban.run == 0) release_all(ban.worker);
  }
  for (const std::int64_t run : store_->run_numbers()) {
    if (Suspects(*store_, run).empty() || loading_.contains(run)) continue;
    if (!runs_.contains(run)) {
      spdlog::warn("run {} has unconfirmed games of a barred worker; resuming it plays them anew",
                   run);
      continue;
    }
    const auto& earlier = loading_[run].rolled_back = runs_.at(run);
    load(earlier->row(), [config = earlier->config()](const Store& /*store*/) { return config; });
    ++totals_.rollbacks;
  }
}

const Ban* Queue::ban_of(WorkerId worker, std::int64_t run) const {
  const auto [first, last] = bans_.equal_range(worker);
  const auto found = std::find_if(first, last, [&](const auto& entry) {
    return entry.second.run == 0 || entry.second.run == run;
  });
  return found == last ? nullptr : &found->second;
}

std::int64_t Queue::passed_audits(WorkerId worker) const {
  const auto found = passed_audits_.find(worker);
  return found == passed_audits_.end() ? 0 : found->second;
}

void Queue::publish() {
  store_->transact([&] {
    for (const auto& [id, scheduler] : runs_) scheduler->publish();
  });
  store_->checkpoint();
}

void Queue::tick(const WorkerList& workers, Instant now) {
  shares_.charge(demands(workers.cores()), workers.cores(), now - ticked_.value_or(now));
  ticked_ = now;
  if (now - reviewed_ < std::chrono::milliseconds(100)) return;
  reviewed_ = now;
  for (const auto& [id, scheduler] : runs_) scheduler->review(workers, now);
  if (now - published_ < std::chrono::seconds(1)) return;
  published_ = now;
  store_->transact([&] {
    for (const auto& [id, scheduler] : runs_) scheduler->publish_in_time(workers.cores() > 0, now);
  });
  store_->checkpoint();
}

}  // namespace spar
