#include "coordinator/optimizers/probing/ladder.h"

#include <catch2/catch.hpp>

namespace spar {
namespace {

Ladder::Contender contender_with(int value) {
  Player player;
  player.options = {{"term", std::to_string(value)}};
  return {.values = {1.0 * value}, .player = std::make_shared<Player>(player)};
}

TEST_CASE("After a weaker fit, the next is behind until its own games say otherwise") {
  Ladder ladder(contender_with(0));
  std::int64_t game = 0;
  const auto sweep = [&](int pairs, Result result) {
    for (int pair = 0; pair < pairs; ++pair) {
      ladder.tell(game++, result);
      ladder.tell(game++, result == win_for(kFirst) ? win_for(kSecond) : win_for(kFirst));
    }
  };
  ladder.challenge(game, contender_with(1));
  CHECK_FALSE(ladder.is_behind());
  sweep(2, win_for(kSecond));
  CHECK(ladder.is_behind());
  sweep(18, win_for(kSecond));
  REQUIRE(ladder.judge() == Ladder::Verdict::kWeaker);

  ladder.challenge(game, contender_with(2));
  CHECK(ladder.is_behind());
  sweep(2, win_for(kFirst));
  CHECK_FALSE(ladder.is_behind());
}

}  // namespace
}  // namespace spar
