#include "coordinator/queue/analysis_leases.h"

#include <algorithm>

namespace spar {

AnalysisLeases::AnalysisLeases(std::span<const std::int64_t> stored) {
  for (const std::int64_t number : stored) leases_.mark_stored({number, number + 1});
}

bool AnalysisLeases::has_offer(const Replayer& replayer) const {
  return leases_.has_offer(replayer.analysis_horizon());
}

std::optional<Assignment> AnalysisLeases::grant(const Replayer& replayer, WorkerId worker,
                                                Instant now) {
  auto range = leases_.grant(worker, 1, replayer.analysis_horizon(), 1, now);
  if (!range) range = leases_.take_over(worker, Leases::Lateness::kLate, now);
  const Analysis* analysis = range ? replayer.find_analysis(range->first) : nullptr;
  if (!range || analysis == nullptr) return std::nullopt;
  return Assignment{.range = *range, .analysis = *analysis};
}

bool AnalysisLeases::renew(WorkerId worker, Range batch, Duration still, Instant now) {
  if (still < 2 * kLeaseTime) leases_.renew(worker, batch, now);
  return !leases_.missing(batch).empty();
}

bool AnalysisLeases::accept(Store& store, std::int64_t run, const Replayer& replayer,
                            const Report& report) {
  leases_.release(report.worker, report.batch);
  const Analysis* asked = replayer.find_analysis(report.batch.first);
  if (!report.analysis || asked == nullptr || leases_.missing(report.batch).empty()) return true;
  if (!report.analysis->answers(*asked)) return false;
  store.add_analysis(run, report.batch.first, report.worker, report.elapsed, *report.analysis);
  leases_.mark_stored(report.batch);
  longest_ = std::max(
      {report.elapsed, longest_.value_or(Duration()) * 15 / 16, Duration(std::chrono::seconds(1))});
  return true;
}

}  // namespace spar
