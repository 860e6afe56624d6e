#include "coordinator/optimizers/spsa.h"

#include <cmath>

#include "tests/support/bowl.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

TEST_CASE("SPSA's probes and steps are those of Fishtest's formulas") {
  const Parameter parameter{
      .is_integer = false, .min = -9000, .max = 9000, .c_end = 1000, .r_end = 0.02};
  Spsa spsa({.parameters = {parameter}, .pairs = 1000});
  const Probe probe = spsa.probe(0);
  // c = 1000 * 1000^0.101 = 2009.09, and a = 0.02 * 1000^2 * (1100 / 101)^0.602 = 84207.
  CHECK_THAT(std::abs(probe.plus[0]), WithinAbs(2009.09, 0.01));
  CHECK(probe.minus[0] == -probe.plus[0]);
  spsa.learn(2);
  CHECK_THAT(spsa.best()[0], WithinAbs(2 * 84207 / probe.plus[0], 0.01));

  for (int pair = 1; pair < 999; ++pair) spsa.learn(0);
  const double before = spsa.best()[0];
  const double offset = spsa.probe(999).plus[0] - before;
  CHECK_THAT(std::abs(offset), WithinAbs(1000, 1e-6));
  spsa.learn(-1);
  CHECK_THAT(spsa.best()[0] - before, WithinAbs(-0.02 * offset, 1e-6));
}

TEST_CASE("SPSA rounds whole numbers at random, and probes them by at least a half") {
  const Spsa spsa({.parameters = {{.start = 3, .max = 6}}, .pairs = 4000, .window = 4000});
  int moved = 0;
  for (int pair = 3000; pair < 4000; ++pair) {
    const double value = spsa.probe(pair).plus[0];
    REQUIRE((value == 2 || value == 3 || value == 4));
    moved += value != 3 ? 1 : 0;
  }
  CHECK_THAT(moved, WithinAbs(500, 50));
}

TEST_CASE("SPSA with the usual settings climbs a bowl") {
  const Bowl bowl(8, {}, 1);
  Spsa spsa({.parameters = bowl.parameters(), .pairs = 100'000, .window = 1000});
  CHECK(bowl.tune(spsa, 100'000) < 2);
}

}  // namespace
}  // namespace spar
