// Seeded simulations of whether the statistics keep their promises. Each prints what it measured.
#include "tests/support/simulation.h"

#include <cmath>

#include <fmt/core.h>

#include "coordinator/runs/openings/line_values.h"
#include "coordinator/stats/clusters.h"
#include "coordinator/stats/ratings.h"
#include "coordinator/stats/sprt.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace spar {
namespace {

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
                           " SPRT errors under " + std::string(name_of(truth));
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

// A book whose lines suit one player or the other, though over all books the two are `score` apart.
// Its pairs all differ, as under a clock.
class RepeatedBook {
 public:
  RepeatedBook(double score, int lines, Random& random) {
    for (int line = 0; line < lines; ++line)
      sources_.push_back({score + (happens(0.5, random) ? 0.12 : -0.12)});
  }

  void play(Random& random) {
    const std::size_t line = total(pairs) % sources_.size();
    const int points = sources_[line].draw(random);
    ++pairs[points];
    clusters.add(line, points);
  }

  Pairs pairs{};
  Clusters clusters;

 private:
  std::vector<Source> sources_;
};

TEST_CASE("Simulation: an SPRT errs at most 5% of the time though its openings repeat") {
  const auto truth = GENERATE(Verdict::kH0, Verdict::kH1);
  const int lines = GENERATE(4, 50);
  const Sprt sprt{.elo0 = 0, .elo1 = 30, .model = EloModel::kLogistic};
  Random random(derive(lines, static_cast<int>(truth)));
  Rate errors;
  Rate naive_errors;
  int right = 0;
  while (errors.trials < 500) {
    RepeatedBook book(Source::logistic(truth == Verdict::kH0 ? sprt.elo0 : sprt.elo1), lines,
                      random);
    Verdict verdict = Verdict::kUndecided;
    Verdict naive = Verdict::kUndecided;
    while (verdict == Verdict::kUndecided && total(book.pairs) < 500) {
      book.play(random);
      verdict = sprt.verdict(llr(book.pairs, sprt, book.clusters.design_effect()));
      if (naive == Verdict::kUndecided) naive = sprt.verdict(llr(book.pairs, sprt));
    }
    errors.add(verdict != truth && verdict != Verdict::kUndecided);
    naive_errors.add(naive != truth && naive != Verdict::kUndecided);
    right += int{verdict == truth};
  }
  const std::string what =
      fmt::format("SPRT errors under {} from {} openings", name_of(truth), lines);
  CHECK(errors.excess(what) < 2);
  CHECK(naive_errors.excess(what + ", taken as independent") > 2);
  // Enough openings do decide a test.
  if (lines == 50) CHECK(right > 100);
}

TEST_CASE("Simulation: an interval misses at most 5% of the time though its openings repeat") {
  const int lines = GENERATE(5, 20, 100);
  Random random(lines);
  Rate misses;
  while (misses.trials < 1000) {
    RepeatedBook book(0.5, lines, random);
    while (total(book.pairs) < 400) book.play(random);
    const Strength figures = strength(book.pairs, book.clusters.design_effect());
    misses.add(std::abs(figures.elo.value_or(1e9)) > figures.elo95.value_or(1e9));
  }
  CHECK(misses.excess(fmt::format("match intervals that miss from {} openings", lines)) < 2);
}

TEST_CASE("Simulation: a round robin's 95% intervals miss 5% of the time") {
  constexpr std::array<double, 4> kTruth = {70, 10, -20, -60};
  Random random(1);
  Rate misses;
  while (misses.trials < 2000) {
    std::vector<Meeting> pairings;
    for (int a = 0; a < 4; ++a) {
      for (int b = a + 1; b < 4; ++b) {
        pairings.push_back(
            {a, b, evidence_of(Source{Source::logistic(kTruth[a] - kTruth[b])}.draw(100, random))});
      }
    }
    const int player = misses.trials % 4;
    const Rating rating = rate(4, pairings)[player];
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
