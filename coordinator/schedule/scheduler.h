#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coordinator/runs/fault_counts.h"
#include "coordinator/runs/run.h"
#include "coordinator/schedule/health.h"
#include "coordinator/schedule/leases.h"
#include "coordinator/store/store.h"
#include "engine/digest.h"

namespace spar {

// The games that a worker sends back for a batch: all of them, or the first so many. They lack
// what the run already knows: number, players and position.
struct Report {
  WorkerId worker = 0;
  std::string worker_name;
  Range batch;
  std::vector<PlayedGame> games;
};

// Drives one run: leases its games, stores each once, and shows them to the run in order. The run
// is only ever fed from the store, so resuming is no special case. For use by one thread.
class Scheduler {
 public:
  // Catches up with what the store holds of `row`. The store must outlive this.
  Scheduler(Store& store, RunRow row, Config config);

  [[nodiscard]] const Config& config() const { return config_; }
  [[nodiscard]] const Run& run() const { return *run_; }
  [[nodiscard]] std::uint64_t key() const { return row_.key; }

  // As in Leases.
  std::optional<Range> lease(WorkerId worker, std::int64_t most, std::int64_t cores, Instant now);
  bool renew(WorkerId worker, Range batch, Instant now);
  void release_all(WorkerId worker) { leases_.release_all(worker); }
  void expire(Instant now) { leases_.expire(now); }

  // Stores the games that are still missing, and the steps that they lead to, in one transaction.
  // If it throws, nothing is stored, and the scheduler must not be used again.
  void accept(std::span<Report> reports);

  // Records what a worker made of a build. Returns why it may not play, if others made otherwise.
  std::optional<std::string> vouch(const std::string& worker, const std::string& build,
                                   const std::string& stamp);
  [[nodiscard]] bool is_vouched_for(const std::string& build) const {
    return store_->stamp_of(row_.id, build).has_value();
  }

  // As in Health. A run that has failed leases no more games.
  void note_problem(const std::string& worker, const Trouble& problem, bool is_fatal);
  [[nodiscard]] const std::optional<Trouble>& failure() const { return health_.failure(); }

  // Those shown to the run so far; and of them, those that were stored before this start.
  [[nodiscard]] std::int64_t games() const { return absorbed_; }
  [[nodiscard]] std::int64_t resumed_games() const;

  // Those stored in an unbroken row from the first; more, if the run ended before the last of them.
  [[nodiscard]] std::int64_t stored_games() const { return leases_.first_missing(); }

  [[nodiscard]] Json summary() const;
  // Writes summary() to the store, for readers. It is done unasked at the start and the finish.
  void publish();

 private:
  void store_missing(Report& report);
  void catch_up();
  void write_summary();

  Store* store_;
  RunRow row_;
  Config config_;
  std::unique_ptr<Run> run_;
  Leases leases_;
  Health health_;
  RangeSet resumed_;
  Digest digest_;
  FaultCounts faults_;
  std::int64_t absorbed_ = 0;
  std::int64_t published_ = 0;
  std::size_t stored_steps_ = 0;
};

}  // namespace spar
