#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "coordinator/model/batch.h"
#include "coordinator/queue/leases.h"
#include "coordinator/queue/replayer.h"

namespace spar {

// Leases a run's analyses one at a time, and stores each once. `replayer` is the run's.
class AnalysisLeases {
 public:
  explicit AnalysisLeases(std::span<const std::int64_t> stored);

  [[nodiscard]] bool has_offer(const Replayer& replayer) const;
  std::optional<Assignment> grant(const Replayer& replayer, WorkerId worker, Instant now);
  // As in Scheduler.
  bool renew(WorkerId worker, Range batch, Duration still, Instant now);
  void release_all(WorkerId worker) { leases_.release_all(worker); }
  void review(Instant now) { leases_.review(longest_.value_or(std::chrono::minutes(1)), now); }
  // False if the report does not answer its analysis.
  bool accept(Store& store, std::int64_t run, const Replayer& replayer, const Report& report);

  [[nodiscard]] std::int64_t held() const { return leases_.held(); }
  [[nodiscard]] std::int64_t first_missing() const { return leases_.first_missing(); }

 private:
  Leases leases_{1};
  std::optional<Duration> longest_;  // Of the recent ones, which differ widely in size.
};

}  // namespace spar
