#include "coordinator/stats/luck.h"

#include <algorithm>
#include <cmath>

namespace spar {

void LuckAdjustment::add(int points, double luck) {
  ++pairs_.at(points);
  luck_ += luck;
  luck_by_luck_ += luck * luck;
  luck_by_score_ += luck * pair_score(points);
}

std::optional<Evidence> LuckAdjustment::evidence() const {
  constexpr std::int64_t kFewestUnusual = 20;  // Pairs with another score than the commonest.
  if (total(pairs_) - std::ranges::max(pairs_) < kFewestUnusual) return std::nullopt;
  const auto [count, score, variance] = evidence_of(pairs_);
  const double mean_luck = luck_ / count;
  const double luck_squares = luck_by_luck_ - (luck_ * mean_luck);
  if (luck_squares <= 0) return std::nullopt;

  const double products = luck_by_score_ - (luck_ * score);
  const double slope = products / luck_squares;
  // Most of what is left comes from rare upsets, and a sample that lacks them would look both exact
  // and even. So the largest is added: a pair that one player wins against even luck.
  constexpr double kUpset = 0.25;
  const double left = ((count * variance) - (slope * products) + kUpset) / (count - 2);
  const double squared_error = left * ((1 / count) + (mean_luck * mean_luck / luck_squares));
  return Evidence{.pairs = variance / squared_error,
                  .score = score - (slope * mean_luck),
                  .variance = variance};
}

// The likelihood ratio of the normal model, with the slope and the variance at their likeliest
// under each hypothesis.
std::optional<double> LuckAdjustment::llr(const Sprt& sprt) const {
  const std::optional<Evidence> adjusted = evidence();
  if (!adjusted) return std::nullopt;
  const auto freedom = static_cast<double>(total(pairs_) - 2);
  const auto misfit = [&, at = *adjusted](double elo) {
    const double miss = at.score - sprt.score_at(elo, at.variance);
    return std::log1p(miss * miss * at.pairs / at.variance / freedom);
  };
  return (freedom + 1) / 2 * (misfit(sprt.elo0) - misfit(sprt.elo1));
}

}  // namespace spar
