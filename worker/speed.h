#pragma once

#include <cstdint>
#include <deque>
#include <mutex>

#include "engine/base/time.h"

namespace spar {

// Nodes of Lines of Action in a second of processor time, which other work on the machine hardly
// changes. Each sample is one short game, and the speed is the median of the latest. For any
// thread.
class Speedometer {
 public:
  // Samples on all `cores` at once, as they will play. It takes about a third of a second.
  void start(int cores);
  // Adds a sample, unless it was never started or the last one is recent.
  void sample_if_due(Instant now);

  // 0 until it is started.
  [[nodiscard]] std::int64_t nodes_per_second() const;

 private:
  void sample();

  mutable std::mutex mutex_;
  std::deque<std::int64_t> samples_;
  Instant sampled_;
};

}  // namespace spar
