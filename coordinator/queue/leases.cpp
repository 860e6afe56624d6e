#include "coordinator/queue/leases.h"

namespace spar {

Leases::Leases(std::int64_t unit) : unit_(unit) {
  missing_.add(kAllGames);
  free_.add(kAllGames);
}

std::optional<Range> Leases::grant(WorkerId worker, std::int64_t most, std::int64_t horizon,
                                   std::int64_t cores, Instant now) {
  auto range = free_.lowest();
  if (!range || range->first >= horizon) return std::nullopt;
  const std::int64_t share = (horizon - range->first) / (2 * std::max<std::int64_t>(cores, 1));
  const std::int64_t units = std::max<std::int64_t>(std::min(most, share) / unit_, 1);
  range->end = std::min({range->end, horizon, range->first + (unit_ * units)});
  hold(worker, *range, now);
  return range;
}

std::optional<Range> Leases::take_over(WorkerId worker, Lateness lateness, Instant now) {
  for (const auto& [first, how_late] : late_) {
    const Lease lease = leases_.at(first);
    const std::vector<Range> parts = missing_.within(lease.range);
    if (how_late < lateness || lease.worker == worker || parts.empty()) continue;
    release(lease.worker, lease.range);
    hold(worker, parts.front(), now);
    return parts.front();
  }
  return std::nullopt;
}

void Leases::renew(WorkerId worker, Range range, Instant now) {
  if (Lease* lease = find(worker, range)) {
    lease->expires = now + kLeaseTime;
  } else if (free_.within(range) == std::vector{range}) {
    hold(worker, range, now);
  }
}

void Leases::release(WorkerId worker, Range range) {
  if (const Lease* lease = find(worker, range)) {
    end(*lease);
    leases_.erase(range.first);
  }
}

template <class Predicate>
void Leases::release_if(const Predicate& predicate) {
  std::erase_if(leases_, [&](const auto& entry) {
    const bool ends = predicate(entry.second);
    if (ends) end(entry.second);
    return ends;
  });
}

void Leases::release_all(WorkerId worker) {
  release_if([&](const Lease& lease) { return lease.worker == worker; });
}

void Leases::review(Duration usual, Instant now) {
  constexpr Duration kGrace = std::chrono::milliseconds(250);
  release_if([&](const Lease& lease) {
    if (lease.expires <= now || missing_.within(lease.range).empty()) return true;
    const Duration expected = usual * lease.range.size();
    const Duration age = now - lease.since;
    if (age > (3 * expected) + kGrace)
      late_[lease.range.first] =
          age > (10 * expected) + kLeaseTime ? Lateness::kUrgent : Lateness::kLate;
    return false;
  });
}

bool Leases::is_held_by_other(WorkerId worker) const {
  return std::ranges::any_of(leases_,
                             [&](const auto& entry) { return entry.second.worker != worker; });
}

bool Leases::has_offer(std::int64_t horizon) const {
  return !late_.empty() || free_.lowest().value_or(Range{.first = horizon}).first < horizon;
}

std::int64_t Leases::first_missing() const { return missing_.lowest().value_or(kAllGames).first; }

void Leases::mark_stored(Range range) {
  missing_.remove(range);
  free_.remove(range);
}

void Leases::hold(WorkerId worker, Range range, Instant now) {
  free_.remove(range);
  leases_[range.first] = {
      .range = range, .worker = worker, .since = now, .expires = now + kLeaseTime};
}

Leases::Lease* Leases::find(WorkerId worker, Range range) {
  const auto found = leases_.find(range.first);
  if (found == leases_.end()) return nullptr;
  Lease& lease = found->second;
  return lease.worker == worker && lease.range == range ? &lease : nullptr;
}

void Leases::end(const Lease& lease) {
  late_.erase(lease.range.first);
  for (const Range part : missing_.within(lease.range)) free_.add(part);
}

}  // namespace spar
