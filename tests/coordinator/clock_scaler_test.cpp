#include "coordinator/queue/clock_scaler.h"

#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/rig.h"

namespace spar {
namespace {

TEST_CASE("Clocks follow an engine's bench, against the best of the first worker's processor") {
  const std::string yaml =
      "{game: loa, limit: {clock: 8+0.08}, players: [{engine: e, commit: 1234abc}, {engine: e, "
      "commit: 5678abc}], match: {games: 2}}";
  Rig rig;
  const std::int64_t run = rig.submit(yaml);
  const Config config = config_from(yaml, "match");
  CHECK(config.yardstick() == config.players[1].get());
  const Speed first{.processor = "first", .nodes_per_second = 7};
  const Speed other{.processor = "other", .nodes_per_second = 7};

  ClockScaler clocks(rig.store(), run, config);
  CHECK(clocks.scale_for(first, 500) == 1);
  CHECK(clocks.scale_for(first, 1000) == 1);  // It was busy at first.
  CHECK(clocks.scale_for(first, 850) == 1);
  CHECK(clocks.scale_for(first, 500) == 2);
  CHECK(clocks.scale_for(other, 800) == 1.25);
  CHECK(ClockScaler(rig.store(), run, config).scale_for(other, 2000) == 0.5);
}

}  // namespace
}  // namespace spar
