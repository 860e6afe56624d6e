#include "coordinator/schedule/shares.h"

#include <algorithm>
#include <tuple>

namespace spar {

void Shares::charge(std::span<const Claim> claims, std::int64_t cores, Duration elapsed) {
  std::map<std::int64_t, double> used;
  std::map<int, double> most_used;  // By priority.
  Duration longest{};
  for (const Claim& claim : claims) {
    used[claim.run] = used_by(claim.run) + (seconds(claim.busy_cores * elapsed) / claim.share);
    most_used[claim.priority] = std::max(most_used[claim.priority], used[claim.run]);
    longest = std::max(longest, claim.batch);
  }
  const double most_owed =
      2 * seconds(longest) * static_cast<double>(std::max<std::int64_t>(cores, 1));
  for (const Claim& claim : claims)
    used[claim.run] = std::max(used[claim.run], most_used[claim.priority] - most_owed);
  used_ = std::move(used);
}

// Batches in play count too, or every free core would go to the run that is a moment behind.
void Shares::rank(std::vector<Claim>& claims) const {
  std::ranges::sort(claims, {}, [&](const Claim& claim) {
    const double committed = seconds(claim.busy_cores * claim.batch) / claim.share;
    return std::tuple(-claim.priority, used_by(claim.run) + committed, claim.run);
  });
}

double Shares::used_by(std::int64_t run) const {
  const auto found = used_.find(run);
  return found == used_.end() ? 0 : found->second;
}

}  // namespace spar
