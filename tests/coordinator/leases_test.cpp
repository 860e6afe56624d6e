#include "coordinator/queue/leases.h"

#include <bitset>

#include "engine/base/random.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

constexpr Instant kStart{};
constexpr std::int64_t kFar = 1'000'000;

TEST_CASE("A range set agrees with a plain set of numbers") {
  Random random(1);
  RangeSet ranges;
  std::bitset<64> plain;
  for (int round = 0; round < 2000; ++round) {
    const int first = random.below(50);
    const Range range{first, first + random.below(12)};
    const bool adding = random.below(2) == 0;
    adding ? ranges.add(range) : ranges.remove(range);
    for (auto n = range.first; n < range.end; ++n) plain[n] = adding;

    std::vector<Range> expected;
    for (int n = 3; n < 55; ++n) {
      if (!plain[n]) continue;
      if (expected.empty() || expected.back().end != n) expected.push_back({n, n});
      ++expected.back().end;
    }
    REQUIRE(ranges.within({3, 55}) == expected);
  }
}

TEST_CASE("Leases are whole pairs in order, and stop at the horizon") {
  Leases leases;
  CHECK(leases.grant(1, 11, kFar, 1, kStart) == Range{0, 10});
  CHECK(leases.grant(2, 0, kFar, 1, kStart) == Range{10, 12});
  CHECK(leases.grant(2, 8, 13, 1, kStart) == Range{12, 13});
  CHECK_FALSE(leases.grant(2, 8, 13, 1, kStart));
}

TEST_CASE("The last games are shared out among the cores") {
  CHECK(Leases().grant(1, 1000, 80, 4, kStart) == Range{0, 10});
}

TEST_CASE("A lease that is not renewed goes to the next worker") {
  Leases leases;
  leases.grant(1, 4, kFar, 1, kStart);
  leases.grant(2, 4, kFar, 1, kStart);
  leases.renew(1, {0, 4}, kStart + Duration(1));
  leases.review(std::chrono::hours(1), kStart + kLeaseTime);
  CHECK(leases.grant(3, 2, kFar, 1, kStart) == Range{4, 6});
}

TEST_CASE("Only its holder can hand a lease back, and only its missing games return") {
  Leases leases;
  leases.grant(1, 6, kFar, 1, kStart);
  leases.release(2, {0, 6});
  CHECK(leases.grant(2, 2, kFar, 1, kStart) == Range{6, 8});
  leases.mark_stored({0, 2});
  leases.release_all(1);
  CHECK(leases.grant(2, 100, kFar, 1, kStart) == Range{2, 6});
}

TEST_CASE("A worker that outlived its coordinator takes its lease up again") {
  Leases leases;
  leases.renew(1, {2, 6}, kStart);
  CHECK(leases.grant(2, 100, kFar, 1, kStart) == Range{0, 2});
  CHECK(leases.grant(2, 2, kFar, 1, kStart) == Range{6, 8});
}

}  // namespace
}  // namespace spar
