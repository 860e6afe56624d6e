#include "coordinator/queue/shares.h"

#include <algorithm>
#include <tuple>

namespace spar {

void Shares::charge(std::span<const Demand> demands, std::int64_t cores, Duration elapsed) {
  std::map<std::int64_t, double> used;
  std::map<int, double> most_used;  // By priority.
  Duration longest{};
  for (const Demand& demand : demands) {
    used[demand.run] = used_by(demand.run) + (seconds(demand.busy_cores * elapsed) / demand.share);
    most_used[demand.priority] = std::max(most_used[demand.priority], used[demand.run]);
    longest = std::max(longest, demand.batch);
  }
  const double most_owed =
      2 * seconds(longest) * static_cast<double>(std::max<std::int64_t>(cores, 1));
  for (const Demand& demand : demands)
    used[demand.run] = std::max(used[demand.run], most_used[demand.priority] - most_owed);
  used_ = std::move(used);
}

// Batches in play count too, or every free core would go to the run that is a moment behind.
void Shares::rank(std::vector<Demand>& demands) const {
  std::ranges::sort(demands, {}, [&](const Demand& demand) {
    const double committed = seconds(demand.busy_cores * demand.batch) / demand.share;
    return std::tuple(-demand.priority, used_by(demand.run) + committed, demand.run);
  });
}

double Shares::used_by(std::int64_t run) const {
  const auto found = used_.find(run);
  return found == used_.end() ? 0 : found->second;
}

}  // namespace spar
