#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "engine/base/time.h"

namespace spar {

// What a run asks of the fleet, and has of it now.
struct Demand {
  std::int64_t run = 0;
  int priority = 0;
  int share = 1;
  std::int64_t busy_cores = 0;
  Duration batch{};  // How long one usually takes.
};

// Whose turn it is. A higher priority always goes first, and runs of one priority get the time of
// the cores in proportion to their shares, however long their batches are.
class Shares {
 public:
  // Charges the runs for `elapsed`, and forgets all others. One that has been waiting, or is new,
  // is owed no more than two batches on each of the fleet's `cores`.
  void charge(std::span<const Demand> demands, std::int64_t cores, Duration elapsed);

  // Sorts the most deserving first.
  void rank(std::vector<Demand>& demands) const;

 private:
  [[nodiscard]] double used_by(std::int64_t run) const;

  std::map<std::int64_t, double> used_;  // Seconds of a core, for each unit of share.
};

}  // namespace spar
