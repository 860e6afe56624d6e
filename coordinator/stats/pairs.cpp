#include "coordinator/stats/pairs.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace spar {
namespace {

// The mean of `f` over the pairs' scores, which run from 0 to 1.
template <class Function>
double mean_of(const Pairs& pairs, const Function& f) {
  double sum = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    sum += static_cast<double>(pairs[i]) * f(pair_score(i));
  }
  return sum / static_cast<double>(total(pairs));
}

}  // namespace

double mean_score(const Pairs& pairs) {
  return mean_of(pairs, [](double score) { return score; });
}

double spread_about(const Pairs& pairs, double centre) {
  return mean_of(pairs, [&](double score) { return (score - centre) * (score - centre); });
}

std::optional<double> elo_of(double score) {
  if (score <= 0 || score >= 1) return std::nullopt;
  return 400 * std::log10(score / (1 - score));
}

std::int64_t total(const Pairs& pairs) { return std::reduce(pairs.begin(), pairs.end()); }

Strength strength(const Pairs& pairs) {
  if (total(pairs) == 0) return {};
  const double mean = mean_score(pairs);
  Strength figures{.elo = elo_of(mean)};
  if (std::ranges::max(pairs) == total(pairs)) return figures;

  const double variance = spread_about(pairs, mean);
  const double error = std::sqrt(variance / static_cast<double>(total(pairs)));
  const auto low = elo_of(mean - (kZ95 * error));
  const auto high = elo_of(mean + (kZ95 * error));
  if (low && high) figures.elo95 = (*high - *low) / 2;
  figures.nelo = kNormalizedEloScale * (mean - 0.5) / std::sqrt(2 * variance);
  figures.los = std::erfc((0.5 - mean) / error / std::numbers::sqrt2) / 2;
  return figures;
}

int significant_sign(const Pairs& pairs) {
  if (total(pairs) == 0) return 0;
  const double lead = mean_score(pairs) - 0.5;
  const double error = std::sqrt(spread_about(pairs, 0.5) / static_cast<double>(total(pairs)));
  if (std::abs(lead) <= kZ95 * error) return 0;
  return lead > 0 ? 1 : -1;
}

}  // namespace spar
