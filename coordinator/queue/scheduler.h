#pragma once

#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "coordinator/queue/health.h"
#include "coordinator/queue/job_pool.h"
#include "coordinator/queue/leases.h"
#include "coordinator/queue/load_run.h"
#include "coordinator/queue/pace.h"
#include "coordinator/queue/worker_list.h"
#include "coordinator/store/summaries.h"

namespace spar {

// Drives one run: leases its games, has them checked, and stores each once. For use by one thread.
// If a call throws, the scheduler must not be used again.
class Scheduler {
 public:
  // The store and the pool must outlive its use.
  Scheduler(Store& store, JobPool& jobs, RunRow row, LoadedRun loaded);

  [[nodiscard]] const RunRow& row() const { return row_; }
  [[nodiscard]] const Config& config() const { return *config_; }
  [[nodiscard]] const Run& run() const { return *replayer_.run(); }
  // Its games are all played, and none is in doubt.
  [[nodiscard]] bool finished() const { return run().finished() && verifier_.is_satisfied(); }

  // An analysis, games to check, or at most `most` new ones. `cores` are those of the whole fleet.
  std::optional<Assignment> lease(const WorkerInfo& worker, std::int64_t most, std::int64_t cores,
                                  Instant now);
  std::optional<Assignment> lease_to_arbiter(Instant now);
  [[nodiscard]] bool can_play(const WorkerInfo& worker) const;
  // False if no worker would get anything.
  [[nodiscard]] bool has_offer() const;
  // False if the batch is no longer wanted. `still` is the time since its last move.
  bool renew(WorkerId worker, Task task, Range batch, Duration still, Instant now);
  void release_all(WorkerId worker);
  // Expires leases, and finds out whether the run is blocked, and who is building for it.
  void review(const WorkerList& workers, Instant now);

  [[nodiscard]] std::int64_t busy_cores() const {
    return (leases_.held() * threads_) + analyses_.held();
  }
  [[nodiscard]] Duration usual_batch(std::int64_t cores) const;
  // By how much the times of its limits are stretched for `worker`.
  double clock_scale(const WorkerInfo& worker, std::int64_t bench_speed) {
    return clocks_.scale_for(worker.speed, bench_speed);
  }

  // In one transaction of the store: any number of reports, then catch_up. Returns the games
  // stored.
  std::int64_t accept(Report& report, Instant now);
  void catch_up();
  // Whether catch_up has something to do without any report.
  [[nodiscard]] bool has_job_result() const { return is_ready(step_) || is_ready(large_summary_); }
  // Workers that it has found wrong. It does not finish until they are taken.
  std::vector<Ban> take_bans() { return verifier_.take_bans(); }
  std::vector<WorkerId> take_confirmed() { return verifier_.take_confirmed(); }

  // Records what a worker made of a build. Returns why it may not play, if others made otherwise.
  std::optional<std::string> vouch(const WorkerInfo& worker, const std::string& build,
                                   const BuildRecord& record);
  [[nodiscard]] bool is_vouched_for(const std::string& build) const {
    return store_->stamp_of(row_.id, build).has_value();
  }

  // The worker is offered no more. Unless the problem `is_its_own` it may be everyone's, and then
  // the run fails when a worker leaves it and no `others_may_play`.
  void note_problem(const WorkerInfo& worker, const Failure& problem, bool is_its_own,
                    bool others_may_play);
  [[nodiscard]] bool has_barred(WorkerId worker) const { return barred_.contains(worker); }
  [[nodiscard]] const std::vector<BuildUnderWay>& building() const { return building_; }
  [[nodiscard]] const Health& health() const { return health_; }
  [[nodiscard]] const std::optional<Failure>& failure() const { return health_.failure(); }

  // Those shown to the run so far; and of them, those that were stored before this start.
  [[nodiscard]] std::int64_t games() const { return replayer_.games(); }
  [[nodiscard]] std::int64_t resumed_games() const;
  // For one that takes over from `earlier` after a rollback.
  void inherit(const Scheduler& earlier);

  // Those stored in an unbroken row from the first; more, if the run ended before the last of them.
  [[nodiscard]] std::int64_t stored_games() const { return leases_.first_missing(); }

  void forget_rate();
  void set_next_run(std::int64_t run);

  [[nodiscard]] StoredSummary summary() const;
  // Writes its summary, rate and history to the store, for readers, if they have changed.
  void publish();
  // Call it once a second. It measures the rate too, and takes its time over a large summary.
  void publish_in_time(bool has_workers, Instant now);

 private:
  [[nodiscard]] StoredSummary summary_without_results() const;
  void accept_analysis(const Report& report);
  void write_summary(const SummaryRows& rows);
  [[nodiscard]] Duration usual_game() const;
  void note_faults(const Report& report, std::span<PlayedGame> games);

  Store* store_;
  JobPool* jobs_;
  RunRow row_;
  std::shared_ptr<const Config> config_;
  int threads_;
  Replayer replayer_;
  Verifier verifier_;
  Leases leases_;
  AnalysisLeases analyses_;
  Pace pace_;
  RateMeter meter_;
  Health health_;
  std::set<WorkerId> barred_;  // From this run alone.
  RangeSet resumed_;
  ClockScaler clocks_;
  std::vector<BuildUnderWay> building_;
  std::optional<std::int64_t> next_run_;
  bool is_blocked_ = false;
  bool is_published_ = false;
  std::size_t summary_bytes_ = 0;
  Instant next_summary_;

  // While either job is under way, the run absorbs no game.
  std::future<Step> step_;
  std::future<SummaryRows> large_summary_;
  bool is_large_summary_stale_ = false;
};

}  // namespace spar
