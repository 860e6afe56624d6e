#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "coordinator/batch.h"
#include "coordinator/schedule/health.h"
#include "coordinator/schedule/leases.h"
#include "coordinator/schedule/ledger.h"
#include "coordinator/schedule/pace.h"
#include "coordinator/schedule/rate_meter.h"
#include "coordinator/schedule/worker_info.h"
#include "coordinator/trust/scrutiny.h"

namespace spar {

// Drives one run: leases its games, has them checked, and stores each once. For use by one thread.
// If a call throws, the scheduler must not be used again.
class Scheduler {
 public:
  // Catches up with what the store holds of `row`. The store must outlive this.
  Scheduler(Store& store, RunRow row, Config config, const TrustPolicy& policy);
  ~Scheduler() = default;
  Scheduler(const Scheduler&) = delete;
  Scheduler(Scheduler&&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  Scheduler& operator=(Scheduler&&) = delete;

  [[nodiscard]] const RunRow& row() const { return row_; }
  [[nodiscard]] const Config& config() const { return config_; }
  [[nodiscard]] const Run& run() const { return ledger_.run(); }
  // Its games are all played, and none is in doubt.
  [[nodiscard]] bool finished() const { return run().finished() && scrutiny_.is_satisfied(); }

  // Games to check, or else at most `most` new ones. `cores` are those of the whole fleet.
  std::optional<Assignment> lease(const WorkerInfo& worker, std::int64_t most, std::int64_t cores,
                                  Instant now);
  std::optional<Assignment> lease_to_arbiter(Instant now);
  [[nodiscard]] bool can_play(const WorkerInfo& worker) const;
  // False if no worker would get anything.
  [[nodiscard]] bool has_offer() const;
  // False if the batch is no longer wanted. `still` is the time since its last move.
  bool renew(WorkerId worker, Range batch, Duration still, Instant now);
  void release_all(WorkerId worker) { leases_.release_all(worker); }
  void review(Instant now) { leases_.review(usual_game(), now); }

  [[nodiscard]] std::int64_t busy_cores() const { return leases_.held() * threads_; }
  [[nodiscard]] Duration usual_batch(std::int64_t cores) const;
  // By how much the times of its limits are stretched for `worker`.
  double clock_scale(const WorkerInfo& worker);

  // In one transaction of the store: any number of reports, then catch_up. Returns the games
  // stored.
  std::int64_t accept(Report& report, Instant now);
  void catch_up();
  // Workers that it has found wrong. It does not finish until they are taken.
  std::vector<Ban> take_bans() { return scrutiny_.take_bans(); }
  std::vector<WorkerId> take_confirmed() { return scrutiny_.take_confirmed(); }

  // Records what a worker made of a build. Returns why it may not play, if others made otherwise.
  std::optional<std::string> vouch(const WorkerInfo& worker, const std::string& build,
                                   const std::string& stamp);
  [[nodiscard]] bool is_vouched_for(const std::string& build) const {
    return store_->stamp_of(row_.id, build).has_value();
  }

  // The worker is offered no more. Unless the problem `is_its_own` it may be everyone's, and then
  // the run fails when a worker leaves it and no `others_may_play`.
  void note_problem(const WorkerInfo& worker, const Trouble& problem, bool is_its_own,
                    bool others_may_play);
  [[nodiscard]] bool has_barred(WorkerId worker) const { return barred_.contains(worker); }
  [[nodiscard]] const Health& health() const { return health_; }
  [[nodiscard]] const std::optional<Trouble>& failure() const { return health_.failure(); }

  // Those shown to the run so far; and of them, those that were stored before this start.
  [[nodiscard]] std::int64_t games() const { return ledger_.games(); }
  [[nodiscard]] std::int64_t resumed_games() const;
  // For one that takes over from `earlier` after a rollback.
  void inherit(const Scheduler& earlier);

  // Those stored in an unbroken row from the first; more, if the run ended before the last of them.
  [[nodiscard]] std::int64_t stored_games() const { return leases_.first_missing(); }

  void measure_rate(Instant now);
  void forget_rate();

  [[nodiscard]] Json summary() const;
  // Writes its summary, rate and history to the store, for readers, if they have changed.
  void publish();

 private:
  Scheduler(Store& store, RunRow&& row, Config&& config, const TrustPolicy& policy,
            const std::vector<BatchRow>& stored);

  [[nodiscard]] Duration usual_game() const;
  void note_faults(const Report& report, std::span<PlayedGame> games);

  Store* store_;
  RunRow row_;
  Config config_;
  int threads_;
  Ledger ledger_;
  Scrutiny scrutiny_;
  Leases leases_;
  Pace pace_;
  RateMeter meter_;
  Health health_;
  std::set<WorkerId> barred_;  // From this run alone.
  RangeSet resumed_;
  std::int64_t speed_;
  bool is_published_ = false;
};

}  // namespace spar
