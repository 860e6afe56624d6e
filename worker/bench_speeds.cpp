#include "worker/bench_speeds.h"

#include <algorithm>
#include <vector>

namespace spar {

bool BenchSpeeds::is_due(std::uint64_t run_key, Instant now) {
  const std::scoped_lock lock(mutex_);
  const auto known = runs_.find(run_key);
  if (known == runs_.end()) return true;
  if (now < known->second.due) return false;
  known->second.due = now + known->second.pause;
  return true;
}

void BenchSpeeds::add(std::uint64_t run_key, std::int64_t speed, Duration took, Instant now) {
  constexpr std::size_t kKept = 3;
  const std::scoped_lock lock(mutex_);
  Samples& samples = runs_[run_key];
  samples.speeds.push_back(speed);
  if (samples.speeds.size() > kKept) samples.speeds.pop_front();
  samples.pause = std::max<Duration>({50 * took / cores_, 2 * took, std::chrono::seconds(2)});
  samples.due = now + samples.pause;
}

v1::LeaseRequest BenchSpeeds::lease_request(Instant now) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(runs_,
                [&](const auto& run) { return now > run.second.due + std::chrono::minutes(30); });
  v1::LeaseRequest request;
  for (const auto& [key, samples] : runs_) {
    std::vector<std::int64_t> sorted(samples.speeds.begin(), samples.speeds.end());
    std::ranges::sort(sorted);
    (*request.mutable_bench_speeds())[key] =
        (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
  }
  return request;
}

}  // namespace spar
