#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "coordinator/games.h"
#include "coordinator/schedule/range_set.h"
#include "engine/search/limit.h"

namespace spar {

using WorkerId = std::uint64_t;

// Workers renew every second, so this is how long a dead one delays its games.
inline constexpr Duration kLeaseTime = std::chrono::seconds(10);

// Which games of a run are still missing, and who is playing them. Leases only save work: they
// live in memory, and losing them costs no more than some games being played twice.
class Leases {
 public:
  Leases();

  // The lowest games that nobody holds: at most `most`, all below `horizon`. When few are left,
  // `cores` each get a share, so that they finish together. A batch ends on a whole pair.
  std::optional<Range> grant(WorkerId worker, std::int64_t most, std::int64_t horizon,
                             std::int64_t cores, Instant now);

  // False if all these games are stored. A lease that was lost is taken up again, if it is free.
  bool renew(WorkerId worker, Range range, Instant now);

  void release(WorkerId worker, Range range);
  void release_all(WorkerId worker);
  void expire(Instant now);

  [[nodiscard]] std::vector<Range> missing(Range range) const { return missing_.within(range); }
  [[nodiscard]] std::int64_t first_missing() const;
  void mark_stored(Range range);

 private:
  struct Lease {
    Range range;
    WorkerId worker = 0;
    Instant expires;
  };

  void hold(WorkerId worker, Range range, Instant now);
  [[nodiscard]] Lease* find(WorkerId worker, Range range);
  void free_missing(Range range);
  template <class Predicate>
  void release_if(const Predicate& predicate);

  RangeSet missing_;
  RangeSet free_;  // Missing, and in no lease.
  std::map<std::int64_t, Lease> leases_;
};

}  // namespace spar
