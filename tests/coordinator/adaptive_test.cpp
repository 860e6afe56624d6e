#include "coordinator/optimizers/adaptive/adaptive.h"

#include <cmath>
#include <functional>

#include "coordinator/optimizers/spsa.h"
#include "tests/support/bowl.h"
#include "tests/support/catch.h"

namespace spar {
namespace {

using enum Finding::Verdict;

// Plays a whole problem without draws, and checks that every probe could be played.
Adaptive climbed(const BlackBoxProblem& problem, const std::function<double(const Values&)>& elo) {
  Adaptive adaptive(problem);
  const Box box(problem.parameters);
  Random random(derive(problem.seed, "games"));
  bool all_playable = true;
  for (std::int64_t pair = 0; pair < problem.pairs; ++pair) {
    const auto [plus, minus] = adaptive.probe(pair);
    for (const Values& values : {plus, minus}) {
      all_playable &= (values >= box.min && values <= box.max).all() &&
                      (values * box.unit == (values * box.unit).round()).all();
    }
    const double score = 1 / (1 + std::pow(10, (elo(minus) - elo(plus)) / 400));
    const auto game = [&] { return random.fraction() < score ? 1 : -1; };
    adaptive.learn(game() + game());
  }
  CHECK(all_playable);
  return adaptive;
}

double hill(double value, double best, double width) {
  return -20 * std::pow((value - best) / width, 2);
}

TEST_CASE("Adaptive regains most of 50 Elo on every kind of bowl") {
  const BowlShape shape =
      GENERATE(BowlShape{}, BowlShape{.correlated = true}, BowlShape{.idle = true},
               BowlShape{.near_bound = true}, BowlShape{.too_wide = true, .draws = true});
  double lost = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Bowl bowl(8, shape, seed);
    Adaptive adaptive({.parameters = bowl.parameters(), .pairs = 5000, .window = 50, .seed = seed});
    lost += bowl.tune(adaptive, 5000) / 4;
  }
  CHECK(lost < 5);
}

TEST_CASE("Adaptive stays at an optimum that it starts from") {
  const Bowl bowl(16, {}, 1);
  BlackBoxProblem problem{.parameters = bowl.parameters(), .pairs = 10'000, .window = 100};
  for (int i = 0; i < 16; ++i) problem.parameters[i].start = bowl.optimum()[i];
  Adaptive adaptive(problem);
  CHECK(bowl.tune(adaptive, problem.pairs) < 2);
}

TEST_CASE("Adaptive converges with a thousand pairs in flight") {
  const Bowl bowl(8, {}, 1);
  Adaptive adaptive({.parameters = bowl.parameters(), .pairs = 100'000, .window = 1000});
  CHECK(bowl.tune(adaptive, 100'000) < 1);
}

TEMPLATE_TEST_CASE("A probe does not depend on which results of its window are in", "", Adaptive,
                   Spsa) {
  constexpr int kWindow = 37;
  TestType method({.parameters = Bowl(3, {}, 1).parameters(), .pairs = 400, .window = kWindow});
  std::vector<Values> earliest;
  for (int pair = 0; pair < 400; ++pair) {
    while (std::ssize(earliest) < std::min(pair + kWindow, 400))
      earliest.push_back(method.probe(std::ssize(earliest)).plus);
    const Probe probe = method.probe(pair);
    REQUIRE((probe.plus == earliest[pair]).all());
    method.learn(probe.plus[0] > probe.minus[0] ? 2 : -2);
  }
}

TEST_CASE("Adaptive finds each parameter's scale, however unlike they are") {
  const BlackBoxProblem problem{.parameters = {{.start = 100, .min = -30'000, .max = 30'000},
                                               {.is_integer = false, .start = 0.9, .max = 1},
                                               {.start = 5, .max = 8},
                                               {.start = 0, .max = 1}},
                                .pairs = 8000,
                                .window = 80};
  const Values best =
      climbed(problem, [](const Values& x) {
        return hill(x[0], 160, 50) + hill(x[1], 0.3, 0.4) + hill(x[2], 2, 1) + (25 * x[3]);
      }).best();
  CHECK_THAT(best[0], WithinAbs(160, 15));
  CHECK_THAT(best[1], WithinAbs(0.3, 0.15));
  CHECK(std::round(best[2]) == 2);
  CHECK(std::round(best[3]) == 1);
}

TEST_CASE("Adaptive says which parameters are determined, at a bound, or of no effect") {
  const Parameter usual{.start = 50, .max = 100};
  const auto elo = [](const Values& x) { return hill(x[0], 60, 20) + x[1]; };
  const BlackBoxProblem problem{
      .parameters = {usual, usual, usual}, .pairs = 10'000, .window = 100};
  const std::vector<Finding> findings = climbed(problem, elo).findings();
  CHECK(findings[0].verdict == kDetermined);
  CHECK_THAT(findings[0].cost.value_or(NAN),
             WithinAbs(-hill(findings[0].width, 0, 20), 1.5 * findings[0].cost95.value_or(NAN)));
  CHECK(findings[1].verdict == kAtBound);
  CHECK(findings[2].verdict == kNoEffect);

  for (const std::int64_t pairs : {1, 60, 200}) {
    const Adaptive brief = climbed({.parameters = problem.parameters, .pairs = pairs}, elo);
    CHECK(brief.findings()[2].verdict == kUnknown);
    CHECK(brief.best().isFinite().all());
  }
}

TEST_CASE("Simulation: adaptive's intervals hold the optimum") {
  int intervals = 0;
  int misses = 0;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const Bowl bowl(8, {}, seed);
    Adaptive adaptive({.parameters = bowl.parameters(), .pairs = 5000, .window = 50, .seed = seed});
    bowl.tune(adaptive, 5000);
    const std::vector<Finding> findings = adaptive.findings();
    for (int i = 0; i < 8; ++i) {
      if (findings[i].verdict != kDetermined) continue;
      ++intervals;
      misses += std::abs(adaptive.best()[i] - bowl.optimum()[i]) > findings[i].value95 ? 1 : 0;
    }
  }
  WARN("intervals that miss: " << misses << " of " << intervals);
  CHECK(intervals > 100);
  CHECK(misses < intervals / 10);
}

TEST_CASE("Results that are all draws, or all one way, leave adaptive's figures finite") {
  const int lead = GENERATE(0, 2);
  Adaptive adaptive({.parameters = {{.start = 1, .max = 1}, {.max = 1e15}}, .pairs = 3000});
  for (int pair = 0; pair < 3000; ++pair) adaptive.learn(lead);
  CHECK(adaptive.best().isFinite().all());
  CHECK(std::isfinite(adaptive.findings()[1].cost95.value_or(NAN)));
}

}  // namespace
}  // namespace spar
