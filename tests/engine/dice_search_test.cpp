#include <cmath>
#include <numeric>

#include "engine/base/random.h"
#include "engine/games/bashni/terms.h"
#include "engine/games/pillar/terms.h"
#include "engine/games/shatranj/terms.h"
#include "tests/support/catch.h"
#include "tests/support/expectiminimax.h"

namespace spar {
namespace {

template <class K, class R>
void check_values(const R& rules, std::string_view game, int deepest, int positions) {
  for (int seed = 0; seed < positions; ++seed) {
    INFO(game << ", seed " << seed);
    const DiceTrial<R, K> trial(rules, game, 2 + (2 * seed), seed);
    int depth = deepest;
    const Searched pruned = trial.pruned(depth);
    CHECK(pruned.value == trial.plain(depth).value);
  }
}

TEST_CASE("The pruned dice search returns the values of plain expectiminimax") {
  check_values<pillar::Evaluator>(pillar::Rules({.has_check = false, .has_die = true}, 400),
                                  "pillar-dice", 2, 5);
  check_values<pillar::Evaluator>(
      pillar::Rules({.size = 6, .has_check = false, .has_die = true}, 400), "pillar-dice-6", 2, 5);
  check_values<bashni::Evaluator>(bashni::Rules(true, 400), "citadel", 4, 15);
  check_values<shatranj::Evaluator>(shatranj::Rules(find_game("shatranj-dice").usual_rules()),
                                    "shatranj-dice", 3, 15);
}

TEST_CASE("A chance node is exact inside its window and a true bound outside, for any sharing") {
  Random random(1);
  const auto any_value = [&] { return random.below(2 * kCertain) - kCertain; };
  int cut_short = 0;
  for (int round = 0; round < 5000; ++round) {
    const int floor = any_value();
    const int alpha = any_value();
    const Window wanted{.alpha = alpha, .beta = alpha + 1 + random.below(kChanceBound - alpha)};
    FaceBounds bounds(kMostFaces, floor, wanted);
    std::vector<std::pair<Faces, int>> moves(random.below(12));
    std::array<int, kMostFaces> best{};
    best.fill(floor);
    for (auto& [allowed, value] : moves) {
      allowed = round % 2 == 0 ? 1 + random.below(63) : face_bit(random.below(kMostFaces));
      value = any_value();
      bounds.expect(allowed);
      for (int face = 0; face < kMostFaces; ++face) {
        if ((allowed & face_bit(face)) != 0) best[face] = std::max(best[face], value);
      }
    }
    const int truth = std::reduce(best.begin(), best.end()) / kMostFaces;

    // Each child gives no more than it must: outside its window, only the window's edge.
    std::size_t next = 0;
    for (; !bounds.outcome(); ++next) {
      const Window own = bounds.window_for(moves.at(next).first);
      bounds.record(moves[next].first, std::clamp(moves[next].second, own.alpha, own.beta), own);
    }
    cut_short += next < moves.size() ? 1 : 0;
    const int found = bounds.outcome().value_or(0);
    if (found > wanted.alpha) REQUIRE(truth >= found);
    if (found < wanted.beta) REQUIRE(truth <= found);
  }
  CHECK(cut_short > 1000);
}

TEST_CASE("Chances follow the logistic curve, and turn back into their scores") {
  for (const int score : {0, 1, -50, 400, -1200}) {
    CHECK_THAT(double(chance_of(score)) / kCertain,
               WithinAbs((2 * winning_chance(score)) - 1, 0.035));
    CHECK(score_of(chance_of(score)) == score);
  }
  CHECK(chance_of(9000) > chance_of(8000));
  CHECK(chance_of(1'000'000) < kCertain);
}

}  // namespace
}  // namespace spar
