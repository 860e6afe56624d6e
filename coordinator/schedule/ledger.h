#pragma once

#include <cstdint>
#include <memory>

#include "coordinator/runs/fault_counts.h"
#include "coordinator/runs/history.h"
#include "coordinator/runs/run.h"
#include "coordinator/store/store.h"
#include "engine/digest.h"

namespace spar {

// A run, as far as its stored games take it. It is only ever fed from the store, so neither
// resuming nor rolling back is a special case.
class Ledger {
 public:
  // It has absorbed nothing yet. The store must outlive this.
  Ledger(Store& store, std::int64_t run, const Config& config);

  [[nodiscard]] const Run& run() const { return *run_; }
  [[nodiscard]] std::int64_t games() const { return absorbed_; }

  // Absorbs the stored games below `end` until the run is finished, and stores the steps that they
  // lead to. `before_each` is called before each game, and after the last.
  void catch_up(std::int64_t end, const std::function<void()>& before_each);

  // Drops from the store whatever rested on games that are no longer there. This then holds steps
  // that the store does not, and must not be used again.
  void drop_the_undecided();

  // Writes the history of its estimates to the store, if that has changed.
  void publish_history();

  // The fields of a summary that follow from the games.
  [[nodiscard]] Json summary() const;

 private:
  Store* store_;
  std::int64_t id_;
  std::size_t stored_steps_ = 0;
  std::unique_ptr<Run> run_;
  Digest digest_;
  FaultCounts faults_;
  EstimateHistory history_;
  bool is_history_published_ = false;
  std::int64_t absorbed_ = 0;
};

}  // namespace spar
