#include "coordinator/stats/pairs.h"

#include <cmath>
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

double logistic_score(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

std::int64_t total(const Pairs& pairs) { return std::reduce(pairs.begin(), pairs.end()); }

double effective_pairs(const Pairs& pairs, double design_effect) {
  return static_cast<double>(total(pairs)) / design_effect;
}

Evidence evidence_of(const Pairs& pairs, double design_effect) {
  if (total(pairs) == 0) return {};
  const double mean = mean_score(pairs);
  return {.pairs = effective_pairs(pairs, design_effect),
          .score = mean,
          .variance = spread_about(pairs, mean)};
}

Strength strength(const Evidence& evidence) {
  const auto [count, mean, variance] = evidence;
  Strength figures{.elo = elo_of(mean)};
  if (variance > 0) figures.nelo = kNormalizedEloScale * (mean - 0.5) / std::sqrt(2 * variance);
  if (!evidence.has_interval()) return figures;

  const double error = std::sqrt(variance / count);
  const auto low = elo_of(mean - (kZ95 * error));
  const auto high = elo_of(mean + (kZ95 * error));
  if (low && high) figures.elo95 = (*high - *low) / 2;
  figures.los = std::erfc((0.5 - mean) / error / std::numbers::sqrt2) / 2;
  return figures;
}

int significant_sign(const Pairs& pairs, double design_effect) {
  if (total(pairs) == 0) return 0;
  const double lead = mean_score(pairs) - 0.5;
  const double error = std::sqrt(spread_about(pairs, 0.5) / effective_pairs(pairs, design_effect));
  if (std::abs(lead) <= kZ95 * error) return 0;
  return lead > 0 ? 1 : -1;
}

}  // namespace spar
