#include "coordinator/queue/history.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "coordinator/runs/base/run.h"

namespace spar {

bool EstimateHistory::note(const Run& run, std::int64_t games) {
  if (games % stride_ != 0) return false;
  const Json estimates = run.estimates();
  if (estimates.is_null()) return false;
  Json point = {{"games", games}};
  point.update(estimates);
  points_.push_back(point.dump());
  const std::size_t count = points_.size();
  const bool is_large = count >= kFewestLargePoints && count * points_.back().size() > kMostBytes;
  if (count == kMostPoints || (is_large && count % 2 == 0)) {
    for (std::size_t i = 0; i < count / 2; ++i) points_[i] = std::move(points_[(2 * i) + 1]);
    points_.resize(count / 2);
    stride_ *= 2;
  }
  return true;
}

std::string EstimateHistory::text() const { return fmt::format("[{}]", fmt::join(points_, ",")); }

}  // namespace spar
