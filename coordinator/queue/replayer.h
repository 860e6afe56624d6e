#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "coordinator/queue/clock_scaler.h"
#include "coordinator/queue/history.h"
#include "coordinator/runs/base/run.h"
#include "engine/base/digest.h"

namespace spar {

// Feeds a run its stored games, analyses and steps. A run is only ever fed from the store, so
// neither resuming nor rolling back is a special case.
class Replayer {
 public:
  // It has absorbed nothing yet.
  Replayer(const Store& store, std::int64_t run, const Config& config);

  [[nodiscard]] std::shared_ptr<const Run> run() const { return run_; }
  [[nodiscard]] std::int64_t games() const { return absorbed_; }

  [[nodiscard]] std::int64_t analyses() const { return analysed_; }
  [[nodiscard]] std::size_t steps() const { return adopted_; }
  // The number after the last analysis that the run has asked for.
  [[nodiscard]] std::int64_t analysis_horizon() const;
  // Null unless the run is waiting for it.
  [[nodiscard]] const Analysis* find_analysis(std::int64_t number) const;

  // Absorbs what is stored below the two ends, until the run is finished or needs a new step, whose
  // job it returns. `before_each` is called whenever the run is ready for its next game.
  StepJob catch_up(const Store& store, std::int64_t games_end, std::int64_t analyses_end,
                   const std::function<void()>& before_each);
  void add_step(Step step) { steps_.push_back(std::move(step)); }

  // These write whatever is new.
  void store_steps(Store& store);
  void store_history(Store& store);

  // Sets the fields that follow from the games in every kind of run.
  void add_totals(Summary& summary) const;

 private:
  void absorb(const PlayedGame& game);
  void absorb(const AnalysisResult& result);

  std::int64_t id_;
  std::vector<Step> steps_;
  std::size_t stored_steps_;
  std::size_t adopted_ = 0;
  std::shared_ptr<Run> run_;
  Digest digest_;
  FaultCounts faults_;
  double least_scale_ = kMostClockScale;  // Of the games' clocks.
  double most_scale_ = kLeastClockScale;
  EstimateHistory history_;
  bool is_history_stored_ = false;
  std::int64_t absorbed_ = 0;
  std::int64_t noted_ = 0;  // The games when the history was last offered a point.
  std::int64_t analysed_ = 0;
};

}  // namespace spar
