// Seeded simulations of whether the statistics keep their promises. Each prints what it measured.
#include <cmath>
#include <iostream>
#include <numbers>

#include "coordinator/openings/line_values.h"
#include "coordinator/stats/ratings.h"
#include "coordinator/stats/sprt.h"
#include "engine/random.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

bool happens(double chance, Random& random) {
  return std::ldexp(static_cast<double>(random.next()), -64) < chance;
}

// Pairs on lopsided openings: the first game is worth `score` + 0.2 and the second `score` - 0.2,
// and a fifth of the games are drawn. The variance of a pair is then known exactly.
struct Source {
  double score;

  static double logistic(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

  // A game has the variance s (1 - s) - draws / 4, so t = (score - 1/2) / sqrt(2 v) solves thus.
  static double normalized(double elo) {
    const double t = elo * std::numbers::ln10 / 800;
    return 0.5 + (t * std::sqrt((0.25 - 0.04 - 0.05) / (1 + (t * t))));
  }

  int draw(Random& random) const {
    int half_points = 0;
    for (const double expected : {score + 0.2, score - 0.2}) {
      half_points += happens(0.2, random) ? 1 : 2 * int{happens((expected - 0.1) / 0.8, random)};
    }
    return half_points;
  }

  Pairs draw(int count, Random& random) const {
    Pairs pairs{};
    for (int i = 0; i < count; ++i) ++pairs[draw(random)];
    return pairs;
  }
};

struct Rate {
  int hits = 0;
  int trials = 0;

  void add(bool hit) {
    hits += int{hit};
    ++trials;
  }

  // How many standard errors it lies above 5%.
  [[nodiscard]] double excess(const std::string& what) const {
    std::cout << what << ": " << hits << " of " << trials << "\n";
    return (hits - (0.05 * trials)) / std::sqrt(0.05 * 0.95 * trials);
  }
};

TEST_CASE("Simulation: an SPRT errs at most 5% of the time, under either hypothesis and model") {
  const auto model = GENERATE(EloModel::kNormalized, EloModel::kLogistic);
  const auto truth = GENERATE(Verdict::kH0, Verdict::kH1);
  const Sprt sprt{.elo0 = 0, .elo1 = 40, .model = model};
  const double elo = truth == Verdict::kH0 ? sprt.elo0 : sprt.elo1;
  const Source source{model == EloModel::kLogistic ? Source::logistic(elo)
                                                   : Source::normalized(elo)};

  Random random(derive(static_cast<int>(model), static_cast<int>(truth)));
  Rate errors;
  while (errors.trials < 1000) {
    Pairs pairs{};
    Verdict verdict = Verdict::kUndecided;
    while (verdict == Verdict::kUndecided) {
      ++pairs[source.draw(random)];
      verdict = sprt.verdict(llr(pairs, sprt));
    }
    errors.add(verdict != truth);
  }
  const std::string what = std::string(kEloModels[static_cast<int>(model)]) +
                           " SPRT errors under " + std::string(kVerdicts[static_cast<int>(truth)]);
  CHECK(errors.excess(what) < 2);
  // A test that never errs would be wasting games.
  CHECK(errors.hits > 20);
}

TEST_CASE("Simulation: a match's 95% interval misses 5% of the time") {
  const double elo = GENERATE(0.0, 100.0);
  Random random(static_cast<int>(elo));
  Rate misses;
  while (misses.trials < 4000) {
    const Strength figures = strength(Source{Source::logistic(elo)}.draw(200, random));
    misses.add(std::abs(figures.elo.value_or(1e9) - elo) > figures.elo95.value_or(0));
  }
  CHECK(std::abs(misses.excess("match intervals that miss " + std::to_string(int(elo)))) < 3);
}

TEST_CASE("Simulation: a round robin's 95% intervals miss 5% of the time") {
  constexpr std::array<double, 4> kTruth = {70, 10, -20, -60};
  Random random(1);
  Rate misses;
  while (misses.trials < 2000) {
    std::vector<Meeting> meetings;
    for (int a = 0; a < 4; ++a) {
      for (int b = a + 1; b < 4; ++b) {
        meetings.push_back(
            {a, b, Source{Source::logistic(kTruth[a] - kTruth[b])}.draw(100, random)});
      }
    }
    const int player = misses.trials % 4;
    const Rating rating = rate(4, meetings)[player];
    misses.add(std::abs(rating.elo.value_or(1e9) - kTruth[player]) > rating.elo95.value_or(0));
  }
  CHECK(std::abs(misses.excess("rating intervals that miss")) < 3);
}

TEST_CASE(
    "Simulation: opening intervals miss 5% of the time, and luck is not taken for best play") {
  // Every line is worth 55%, so that is every node's score and its value under best play.
  OpeningTree tree(*loa_game(), {});
  tree.grow_all(2);
  const auto levels = tree.levels();
  Random random(1);
  Rate first_moves;
  Rate replies;
  double best_play_error = 0;
  for (int study = 0; study < 100; ++study) {
    std::vector<Tally> tallies(tree.nodes().size());
    for (const int end : levels[2]) {
      for (int game = 30 + (end % 3 * 20); game > 0; --game) {
        const GameOutcome outcome{win_for(happens(0.55, random) ? kFirst : kSecond)};
        tallies[end].add_unit({&outcome, 1}, false);
      }
    }
    const LineValues values = explored_values(tree, tallies);
    for (const int ply : {1, 2}) {
      for (const int node : levels[ply]) {
        const Estimate estimate = values[node].estimate.value_or(Estimate());
        (ply == 1 ? first_moves : replies)
            .add(std::abs(estimate.score - 0.55) > kZ95 * std::sqrt(estimate.variance));
      }
    }
    best_play_error += std::abs(values[levels[1][0]].best_play.value_or(0) - 0.55) / 100;
  }
  CHECK(std::abs(first_moves.excess("first-move intervals that miss")) < 3);
  // With a few dozen games, the steps between possible scores move the rate by a point or so.
  static_cast<void>(replies.excess("reply intervals that miss"));
  CHECK_THAT(double(replies.hits) / replies.trials, WithinAbs(0.05, 0.015));
  // The worst of some 35 raw scores would be about 0.15 too low.
  CHECK(best_play_error < 0.02);
}

}  // namespace
}  // namespace spar
