#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <mutex>

#include "engine/base/time.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

// How fast each run's yardstick benches on this worker: the median of its last three benches. For
// any thread.
class BenchSpeeds {
 public:
  explicit BenchSpeeds(int cores) : cores_(cores) {}

  // Whether the calling core is to run the bench now. The first time all do, so that it runs under
  // the load that games will have. Later one does, as often as costs the worker 2% of its time.
  bool is_due(std::uint64_t run_key, Instant now);
  // `speed` is 0 for an engine without a bench.
  void add(std::uint64_t run_key, std::int64_t speed, Duration took, Instant now);

  // A speed that is long overdue is forgotten, as when the worker has played other runs meanwhile.
  [[nodiscard]] v1::LeaseRequest lease_request(Instant now);

 private:
  struct Samples {
    std::deque<std::int64_t> speeds;
    Duration pause{};
    Instant due;
  };

  int cores_;
  std::mutex mutex_;
  std::map<std::uint64_t, Samples> runs_;
};

}  // namespace spar
