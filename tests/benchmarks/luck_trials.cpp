// Reads the pairs of a real match, a line of half-points and luck for each, and draws many
// intervals and SPRTs from them, so that the truth is known. See luck.sh.
#include <cmath>
#include <iostream>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "coordinator/stats/luck.h"
#include "engine/base/random.h"

namespace spar {
namespace {

constexpr int kTrials = 1000;
constexpr int kRawTrials = 250;

class PairPool {
 public:
  PairPool() {
    double mean_luck = 0;
    for (std::pair<int, double> pair; std::cin >> pair.first >> pair.second;) {
      pairs_.push_back(pair);
      ++counts_.at(pair.first);
      mean_luck += (pair.second - mean_luck) / static_cast<double>(pairs_.size());
    }
    for (auto& [points, luck] : pairs_) luck -= mean_luck;
  }

  [[nodiscard]] Strength truth() const { return strength(counts_); }

  void draw(Pairs& raw, LuckAdjustment& adjusted) {
    const auto [points, luck] = pairs_[random_.below(static_cast<int>(pairs_.size()))];
    ++raw.at(points);
    adjusted.add(points, luck);
  }

 private:
  std::vector<std::pair<int, double>> pairs_;
  Pairs counts_{};
  Random random_{1};
};

int count_misses(PairPool& pool) {
  int misses = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    Pairs raw{};
    LuckAdjustment adjusted;
    while (total(raw) < 1000) pool.draw(raw, adjusted);
    const Strength figures = strength(adjusted.evidence().value_or(evidence_of(raw)));
    if (std::abs(figures.elo.value_or(1e9) - pool.truth().elo.value_or(0)) >
        figures.elo95.value_or(0))
      ++misses;
  }
  return misses;
}

// Returns the errors, and adds to `games`. The LLR of pairs as played is slow, so it gets fewer
// trials.
int count_errors(PairPool& pool, Verdict truth, bool adjusts, std::int64_t& games) {
  constexpr double kWidth = 10;
  const double low = pool.truth().nelo.value_or(0) - (truth == Verdict::kH1 ? kWidth : 0);
  const Sprt sprt{.elo0 = low, .elo1 = low + kWidth};
  int errors = 0;
  for (int trial = 0; trial < (adjusts ? kTrials : kRawTrials); ++trial) {
    Pairs raw{};
    LuckAdjustment adjusted;
    Verdict verdict = Verdict::kUndecided;
    for (; verdict == Verdict::kUndecided; games += 2) {
      pool.draw(raw, adjusted);
      const std::optional<double> ratio = adjusts ? adjusted.llr(sprt) : std::nullopt;
      verdict = sprt.verdict(ratio ? *ratio : llr(raw, sprt));
    }
    if (verdict != truth) ++errors;
  }
  return errors;
}

// Prints misses, errors under H0 and H1, and the mean games of an SPRT with and without adjustment.
void run_trials() {
  PairPool pool;
  std::int64_t games = 0;
  std::int64_t raw_games = 0;
  fmt::print("{}", count_misses(pool));
  for (const Verdict truth : {Verdict::kH0, Verdict::kH1}) {
    fmt::print(" {}", count_errors(pool, truth, true, games));
    count_errors(pool, truth, false, raw_games);
  }
  fmt::print(" {} {}\n", games / 2 / kTrials, raw_games / 2 / kRawTrials);
}

}  // namespace
}  // namespace spar

int main() { spar::run_trials(); }  // NOLINT(*-exception-escape)
