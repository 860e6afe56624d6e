#include "coordinator/queue/range_set.h"

namespace spar {

void RangeSet::add(Range range) {
  if (range.size() <= 0) return;
  auto next = first_by_end_.lower_bound(range.first);
  for (; next != first_by_end_.end() && next->second <= range.end;
       next = first_by_end_.erase(next)) {
    range = {.first = std::min(range.first, next->second), .end = std::max(range.end, next->first)};
  }
  first_by_end_.emplace(range.end, range.first);
}

void RangeSet::remove(Range range) {
  for (const Range part : within(range)) {
    const auto whole = first_by_end_.extract(first_by_end_.lower_bound(part.end));
    add({.first = whole.mapped(), .end = part.first});
    add({.first = part.end, .end = whole.key()});
  }
}

std::optional<Range> RangeSet::lowest() const {
  if (first_by_end_.empty()) return std::nullopt;
  return Range{.first = first_by_end_.begin()->second, .end = first_by_end_.begin()->first};
}

std::vector<Range> RangeSet::within(Range range) const {
  std::vector<Range> parts;
  if (range.size() <= 0) return parts;
  for (auto next = first_by_end_.upper_bound(range.first);
       next != first_by_end_.end() && next->second < range.end; ++next) {
    parts.push_back(
        {.first = std::max(range.first, next->second), .end = std::min(range.end, next->first)});
  }
  return parts;
}

}  // namespace spar
