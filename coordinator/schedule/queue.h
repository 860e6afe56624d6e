#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "coordinator/batch.h"
#include "coordinator/schedule/scheduler.h"
#include "coordinator/schedule/shares.h"
#include "engine/external/listed_engine.h"

namespace spar {

// The runs that a coordinator is playing, and what passes between them: the sharing of cores, and
// the barring of workers. For use by one thread. A run's Scheduler may be replaced by any call that
// is not const, so keep its number and not its address.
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

  // A lasting queue takes up the store's submitted runs, and lets runs go when they end. Any other
  // keeps what it is given. `listed` is this machine's --engines file. The store must outlive this.
  Queue(Store& store, const TrustPolicy& policy, bool is_lasting, EngineList listed = {});

  [[nodiscard]] bool is_lasting() const { return is_lasting_; }
  // Whether there will never be anything more to play.
  [[nodiscard]] bool is_done() const;
  // Null if it is lasting.
  [[nodiscard]] const GameInfo* only_game() const;
  [[nodiscard]] Store& store() const { return *store_; }
  [[nodiscard]] const Totals& totals() const { return totals_; }

  // Plays it from now on, in place of any earlier config of the same run. If what is stored of it
  // cannot be read, it has failed, and this throws.
  Scheduler& add(const RunRow& row, Config config);
  // Unless it is lasting, only its own run, until that is stopped.
  [[nodiscard]] bool may_steer(std::int64_t run) const;
  // For such a run. All but stop throw InputError if it is in no state for it.
  void pause(const RunRow& row);
  void resume(const RunRow& row);
  void stop(const RunRow& row);
  void remove(const RunRow& row);

  [[nodiscard]] Scheduler& at(std::int64_t run) const { return *runs_.at(run).scheduler; }
  [[nodiscard]] RunState state_of(std::int64_t run) const { return runs_.at(run).state; }
  // Null if no run here has that key.
  [[nodiscard]] Scheduler* find(std::uint64_t key) const;
  [[nodiscard]] std::vector<const Scheduler*> schedulers() const;

  // As in Scheduler, from the run whose turn it is.
  std::optional<Work> lease(const WorkerInfo& worker, std::int64_t most, std::int64_t cores,
                            Instant now);
  std::optional<Work> lease_to_arbiter(Instant now);
  [[nodiscard]] bool has_offer() const;
  void release_all(WorkerId worker);

  // Stores the reports in one transaction, and bars any worker that they show to be wrong.
  void accept(std::span<Report> reports, Instant now);
  // Why the worker may not play here at all, if it may not.
  [[nodiscard]] const Ban* ban_of(WorkerId worker) const;
  // Since this was made. Nothing for the coordinator's own worker, which needs none.
  [[nodiscard]] std::optional<std::int64_t> passed_audits(WorkerId worker) const;

  void publish();
  // Call it often: it expires leases, charges shares and publishes summaries.
  void tick(std::int64_t cores, Instant now);

 private:
  struct Entry {
    std::unique_ptr<Scheduler> scheduler;
    RunState state = RunState::kRunning;
  };

  Scheduler& start(const RunRow& row, const std::function<Config()>& config);
  Scheduler& load(RunRow row, Config config);
  [[nodiscard]] Config stored_config(const RunRow& row) const;
  void fail(const RunRow& row, std::string_view why);
  void set_state(std::int64_t run, RunState state);
  [[nodiscard]] std::vector<Claim> claims(std::int64_t cores) const;
  void bar(const std::vector<Ban>& bans);
  void close_ended_runs();

  Store* store_;
  TrustPolicy policy_;
  bool is_lasting_;
  EngineList listed_;
  std::map<std::int64_t, Entry> runs_;
  std::multimap<WorkerId, Ban> bans_;
  std::map<WorkerId, std::int64_t> passed_audits_;
  Shares shares_;
  Totals totals_;
  std::optional<Instant> ticked_;
  Instant reviewed_;
  Instant next_summaries_;
};

}  // namespace spar
