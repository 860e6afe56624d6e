#include "coordinator/schedule/leases.h"

#include <algorithm>
#include <limits>

namespace spar {
namespace {

constexpr Range kAllGames{.first = 0, .end = std::numeric_limits<std::int64_t>::max()};

}  // namespace

Leases::Leases() {
  missing_.add(kAllGames);
  free_.add(kAllGames);
}

std::optional<Range> Leases::grant(WorkerId worker, std::int64_t most, std::int64_t horizon,
                                   std::int64_t cores, Instant now) {
  auto range = free_.lowest();
  if (!range || range->first >= horizon) return std::nullopt;
  const std::int64_t share = (horizon - range->first) / (2 * std::max<std::int64_t>(cores, 1));
  const std::int64_t pairs = std::max<std::int64_t>(std::min(most, share) / 2, 1);
  range->end = std::min({range->end, horizon, range->first + (2 * pairs)});
  hold(worker, *range, now);
  return range;
}

bool Leases::renew(WorkerId worker, Range range, Instant now) {
  if (Lease* lease = find(worker, range)) {
    lease->expires = now + kLeaseTime;
  } else if (free_.within(range) == std::vector{range}) {
    hold(worker, range, now);
  }
  return !missing_.within(range).empty();
}

void Leases::release(WorkerId worker, Range range) {
  if (find(worker, range) == nullptr) return;
  leases_.erase(range.first);
  free_missing(range);
}

template <class Predicate>
void Leases::release_if(const Predicate& predicate) {
  std::erase_if(leases_, [&](const auto& entry) {
    const bool ends = predicate(entry.second);
    if (ends) free_missing(entry.second.range);
    return ends;
  });
}

void Leases::release_all(WorkerId worker) {
  release_if([&](const Lease& lease) { return lease.worker == worker; });
}

void Leases::expire(Instant now) {
  release_if([&](const Lease& lease) { return lease.expires <= now; });
}

std::int64_t Leases::first_missing() const { return missing_.lowest().value_or(kAllGames).first; }

void Leases::mark_stored(Range range) {
  missing_.remove(range);
  free_.remove(range);
}

void Leases::hold(WorkerId worker, Range range, Instant now) {
  free_.remove(range);
  leases_[range.first] = {.range = range, .worker = worker, .expires = now + kLeaseTime};
}

Leases::Lease* Leases::find(WorkerId worker, Range range) {
  const auto found = leases_.find(range.first);
  if (found == leases_.end()) return nullptr;
  Lease& lease = found->second;
  return lease.worker == worker && lease.range == range ? &lease : nullptr;
}

void Leases::free_missing(Range range) {
  for (const Range part : missing_.within(range)) free_.add(part);
}

}  // namespace spar
