#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "coordinator/queue/scheduler.h"
#include "coordinator/queue/shares.h"
#include "coordinator/store/start_run.h"

namespace spar {

// The runs that a coordinator is playing, and what passes between them: the sharing of cores, and
// the barring of workers. For use by one thread. A run has no Scheduler while a job loads it, and
// gets a new one after a rollback, so keep its number and not its address.
class Queue {
 public:
  struct Work {
    Scheduler* scheduler = nullptr;
    Assignment assignment;
  };

  // Since it was made.
  struct Totals {
    std::int64_t games = 0;
    std::int64_t reports = 0;
    std::int64_t commits = 0;
    std::int64_t bans = 0;
    std::int64_t rollbacks = 0;
  };

  // The games that a run had when it was loaded, or the error for which it has failed.
  using Loaded = std::shared_future<std::int64_t>;

  // `listed` is this machine's engines file. The store and the pool must outlive this.
  Queue(Store& store, JobPool& jobs, const TrustPolicy& policy, EngineList listed);

  [[nodiscard]] const Totals& totals() const { return totals_; }

  // Loads it, and then plays it in place of any earlier config of the same run.
  Loaded add(const RunRow& row, Config config);
  // The same from its stored submission.
  Loaded add_submitted(const RunRow& row);
  // One or the other, for what start_run made of `config`.
  Loaded add_started(const StartedRun& started, Config config);
  // As add_submitted, for every run that was submitted and has not ended. Returns their number.
  std::int64_t add_queued_runs();

  // All but stop throw InputError if the run is in no state for it.
  void pause(const RunRow& row);
  Loaded resume(const RunRow& row);
  void stop(const RunRow& row) { set_state(row.id, RunState::kStopped); }
  void remove(const RunRow& row);

  [[nodiscard]] bool holds(std::int64_t run) const {
    return runs_.contains(run) || loading_.contains(run);
  }
  [[nodiscard]] bool is_loading(std::uint64_t key) const;
  [[nodiscard]] bool is_paused(std::int64_t run) const { return paused_.contains(run); }
  // By number.
  [[nodiscard]] const auto& schedulers() const { return runs_; }
  // Null if no run here has that key.
  [[nodiscard]] Scheduler* find(std::uint64_t key) const;

  // As in Scheduler, from the run whose turn it is.
  std::optional<Work> lease(const WorkerInfo& worker, std::int64_t most, std::int64_t cores,
                            Instant now);
  std::optional<Work> lease_to_arbiter(Instant now);
  [[nodiscard]] bool has_offer() const;
  void release_all(WorkerId worker);

  // Stores the reports in one transaction, and bars any worker that they show to be wrong.
  void accept(std::span<Report> reports, Instant now);
  // Why the worker is barred from all runs, or from `run`, if it is.
  [[nodiscard]] const Ban* ban_of(WorkerId worker, std::int64_t run = 0) const;
  [[nodiscard]] std::int64_t passed_audits(WorkerId worker) const;

  // Call these three often. The first takes up the results of jobs. The second drops and returns
  // the runs that have finished or failed, and adds the stages that follow them. The third expires
  // leases, charges shares and publishes.
  void collect_jobs(Instant now);
  std::vector<std::shared_ptr<Scheduler>> close_ended_runs();
  void tick(const WorkerList& workers, Instant now);
  void publish();

 private:
  using ConfigSource = std::function<Config(const Store&)>;

  struct Loading {
    RunRow row;
    std::future<LoadedRun> job;
    std::shared_ptr<Scheduler> rolled_back;  // The one that it had before, in that case.
    std::promise<std::int64_t> promise;
    Loaded loaded = promise.get_future().share();
  };

  Loaded load(const RunRow& row, ConfigSource config);
  void finish_loading(Loading& loading);
  void go_on_from(Scheduler& passed);
  void forget(std::int64_t run);
  void fail(const RunRow& row, std::string_view why);
  void set_state(std::int64_t run, RunState state);
  [[nodiscard]] std::vector<Demand> demands(std::int64_t cores) const;
  void bar(const std::vector<Ban>& bans);

  Store* store_;
  JobPool* jobs_;
  TrustPolicy policy_;
  EngineList listed_;
  std::map<std::int64_t, std::shared_ptr<Scheduler>> runs_;
  std::map<std::int64_t, Loading> loading_;
  std::set<std::int64_t> paused_;
  std::multimap<WorkerId, Ban> bans_;
  std::map<WorkerId, std::int64_t> passed_audits_;
  Shares shares_;
  Totals totals_;
  std::optional<Instant> ticked_;
  Instant reviewed_;
  Instant published_;
};

}  // namespace spar
