#include "coordinator/stats/ratings.h"

#include <cmath>

#include "tests/support/catch.h"

namespace spar {
namespace {

using Meetings = std::vector<Meeting>;

Meeting met(int a, int b, const Pairs& pairs) { return {a, b, evidence_of(pairs)}; }

TEST_CASE("The ratings of two players split their match's Elo and interval") {
  // Fishtest gives 1.8303 +- 1.6990 for these pairs.
  const auto ratings = rate(2, Meetings{met(0, 1, {127, 4883, 10712, 5150, 104})});
  CHECK_THAT(ratings[0].elo.value_or(NAN), WithinAbs(1.8303 / 2, 1e-4));
  CHECK_THAT(ratings[1].elo.value_or(NAN), WithinAbs(-1.8303 / 2, 1e-4));
  CHECK_THAT(ratings[1].elo95.value_or(NAN), WithinAbs(1.6990 / 2, 1e-4));
}

TEST_CASE("Ratings are exact where the results agree with one another") {
  // Odds of 2, 2 and 4 to 1 make steps of 400 log10(2).
  const auto ratings = rate(3, Meetings{met(0, 1, {1, 0, 0, 0, 2}), met(1, 2, {10, 0, 0, 0, 20}),
                                        met(0, 2, {1, 0, 0, 0, 4})});
  CHECK_THAT(ratings[0].elo.value_or(NAN), WithinAbs(120.412, 1e-3));
  CHECK_THAT(ratings[1].elo.value_or(NAN), WithinAbs(0, 1e-3));
  CHECK_THAT(ratings[2].elo.value_or(NAN), WithinAbs(-120.412, 1e-3));
}

TEST_CASE("A player who lost everything has no rating, and the others keep theirs") {
  const auto ratings = rate(3, Meetings{met(0, 1, {9, 0, 0, 0, 0}), met(0, 2, {9, 0, 0, 0, 0}),
                                        met(1, 2, {1, 0, 0, 0, 2})});
  CHECK_FALSE(ratings[0].elo);
  CHECK_THAT(ratings[1].elo.value_or(NAN), WithinAbs(60.206, 1e-3));
  CHECK_FALSE(rate(2, Meetings{met(0, 1, {})})[0].elo);
  CHECK_FALSE(rate(2, Meetings{met(0, 1, {0, 0, 0, 5, 0})})[0].elo95);
}

TEST_CASE("Along a chain from an anchor, Elo adds up, and so does its variance") {
  constexpr int kPlayers = 300;
  const Pairs pairs = {100, 0, 200, 0, 200};
  Meetings chain;
  for (int i = 1; i < kPlayers; ++i) chain.push_back(met(i, i - 1, pairs));
  Anchors anchors(kPlayers);
  anchors[0] = 2800;
  const auto ratings = rate_groups(anchors, chain);
  CHECK(ratings[0].elo == 2800);
  CHECK(ratings[0].elo95 == 0);
  const Strength step = strength(pairs);
  CHECK_THAT(ratings[256].elo.value_or(NAN), WithinAbs(2800 + (256 * step.elo.value_or(0)), 1e-4));
  CHECK_THAT(ratings[256].elo95.value_or(NAN) / step.elo95.value_or(0), WithinAbs(16, 0.05));
}

TEST_CASE("A player between two anchors is placed by both") {
  const auto ratings = rate_groups(
      {2000, std::nullopt, 2200}, Meetings{met(1, 0, {5, 0, 9, 0, 5}), met(1, 2, {5, 0, 9, 0, 5})});
  CHECK_THAT(ratings[1].elo.value_or(NAN), WithinAbs(2100, 1e-6));
}

TEST_CASE("Players who never met are in groups apart, the anchored one first") {
  Anchors anchors(5);
  anchors[4] = 100;
  const Pairs even = {1, 0, 1, 0, 1};
  const auto ratings =
      rate_groups(anchors, Meetings{met(0, 1, even), met(1, 2, even), met(3, 4, even)});
  for (int player = 0; player < 5; ++player) {
    CHECK(ratings[player].group == (player < 3 ? 1 : 0));
    CHECK_THAT(ratings[player].elo.value_or(NAN), WithinAbs(player < 3 ? 0 : 100, 1e-6));
  }
}

TEST_CASE("Who wins or loses every game gets a bound, also through another who did") {
  const auto ratings =
      rate_groups(Anchors(5), Meetings{met(0, 1, {1, 0, 1, 0, 1}), met(2, 0, {0, 0, 0, 0, 10}),
                                       met(3, 1, {10, 0, 0, 0, 0}), met(2, 4, {10, 0, 0, 0, 0})});
  // At a score of 0.05^(1/10), ten pairs in a row are won one time in twenty.
  const double lead = elo_of(std::pow(0.05, 0.1)).value_or(0);
  CHECK_FALSE(ratings[2].elo);
  CHECK_THAT(ratings[2].at_least.value_or(NAN), WithinAbs(lead, 1e-3));
  CHECK_THAT(ratings[3].at_most.value_or(NAN), WithinAbs(-lead, 1e-3));
  CHECK_THAT(ratings[4].at_least.value_or(NAN), WithinAbs(2 * lead, 1e-3));
  CHECK(std::ranges::count(ratings, 0, &GroupRating::group) == 5);

  const auto two = rate_groups(Anchors(2), Meetings{met(0, 1, {0, 0, 0, 0, 10})});
  CHECK(two[1].elo == 0);
  CHECK_THAT(two[0].at_least.value_or(NAN), WithinAbs(lead, 1e-3));
}

}  // namespace
}  // namespace spar
