#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

Limit limit_with_clock(const std::string& clock) {
  return config_from("{game: loa, tune: {games: 2}, limit: {clock: '" + clock + "'}}", "tune")
      .players[0]
      ->limit;
}

TEST_CASE("A clock may be all increment, but must have some time") {
  for (const char* clock : {"0+1", "0.0+1.0", "0:00+1", "0 + 1"})
    CHECK(limit_with_clock(clock) == Limit{.increment = std::chrono::seconds(1)});
  for (const char* clock : {"0", "0+0", "0:00", "40/0", "0+0.0001"})
    CHECK_THAT(refusal([&] { return limit_with_clock(clock); }), says("the clock has no time"));
  CHECK_THAT(refusal([] { return limit_with_clock("-1+2"); }), says("the clock's seconds"));
}

}  // namespace
}  // namespace spar
