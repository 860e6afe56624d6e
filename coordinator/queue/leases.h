#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "coordinator/queue/range_set.h"

namespace spar {

// Workers renew every second, so this is how long a dead one delays its games.
inline constexpr Duration kLeaseTime = std::chrono::seconds(10);

// Which games of a run are still missing, and who is playing them. Leases only save work: they
// live in memory, and losing them costs no more than some games being played twice.
class Leases {
 public:
  enum class Lateness : std::uint8_t { kLate, kUrgent };

  // A lease is a multiple of `unit`: of a pair of games, or of one analysis.
  explicit Leases(std::int64_t unit = 2);

  // The lowest games that nobody holds: at most `most`, all below `horizon`. When few are left,
  // `cores` each get a share, so that they finish together.
  std::optional<Range> grant(WorkerId worker, std::int64_t most, std::int64_t horizon,
                             std::int64_t cores, Instant now);

  // Moves the first lease that another worker has held for too long to `worker`. The other plays
  // on, and the first report stands. An urgent lease is worth taking even while games are free.
  std::optional<Range> take_over(WorkerId worker, Lateness lateness, Instant now);

  // A lease that was lost is taken up again, if it is free.
  void renew(WorkerId worker, Range range, Instant now);

  void release(WorkerId worker, Range range);
  void release_all(WorkerId worker);
  // Frees the leases that were not renewed, and notes which are late, at `usual` for each game.
  void review(Duration usual, Instant now);

  [[nodiscard]] std::int64_t held() const { return std::ssize(leases_); }
  [[nodiscard]] bool is_held_by_other(WorkerId worker) const;
  [[nodiscard]] bool has_offer(std::int64_t horizon) const;

  [[nodiscard]] std::vector<Range> missing(Range range) const { return missing_.within(range); }
  [[nodiscard]] std::int64_t first_missing() const;
  void mark_stored(Range range);

 private:
  struct Lease {
    Range range;
    WorkerId worker = 0;
    Instant since;
    Instant expires;
  };

  void end(const Lease& lease);
  void hold(WorkerId worker, Range range, Instant now);
  [[nodiscard]] Lease* find(WorkerId worker, Range range);
  template <class Predicate>
  void release_if(const Predicate& predicate);

  std::int64_t unit_;
  RangeSet missing_;
  RangeSet free_;  // Missing, and in no lease.
  std::map<std::int64_t, Lease> leases_;
  std::map<std::int64_t, Lateness> late_;  // Of those leases.
};

}  // namespace spar
