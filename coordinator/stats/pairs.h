// Elo from colour-swapped pairs of games, as Fishtest computes it. See docs/statistics.md.
#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <optional>

namespace spar {

// Pentanomial counts: how many pairs were worth 0, 0.5, 1, 1.5 and 2 points to one player.
using Pairs = std::array<std::int64_t, 5>;

// The standard normal value with 2.5% beyond it.
inline constexpr double kZ95 = 1.959963984540054;

// Between near equals it is also the Elo that a lead of one game in a pair stands for.
inline constexpr double kEloPerLogit = 400 / std::numbers::ln10;

// Normalized Elo for each standard deviation of a game by which the score exceeds a half.
inline constexpr double kNormalizedEloScale = 800 / std::numbers::ln10;

// A figure is absent where it is undefined.
struct Strength {
  std::optional<double> elo;    // Undefined for a score of 0% or 100%.
  std::optional<double> elo95;  // Also if the interval reaches those, or all pairs ended alike.
  std::optional<double> nelo;   // Undefined if all pairs ended alike.
  std::optional<double> los;    // Likewise. It and elo95 also need two pairs' worth of evidence.
};

// Scores run from 0 to 1.
constexpr double pair_score(std::size_t index) { return static_cast<double>(index) / 4; }
std::optional<double> elo_of(double score);
double logistic_score(double elo);

std::int64_t total(const Pairs& pairs);
// These two need at least one pair.
double mean_score(const Pairs& pairs);
double spread_about(const Pairs& pairs, double centre);

// Here and elsewhere, the pairs count as total / `design_effect` independent ones; see clusters.h.
double effective_pairs(const Pairs& pairs, double design_effect);

// Pairs as the normal approximation takes them.
struct Evidence {
  double pairs = 0;  // How many independent ones they are worth.
  double score = 0;
  double variance = 0;  // Of a pair's score. It is 0 only if all ended alike.

  [[nodiscard]] bool has_interval() const { return variance > 0 && pairs >= 2; }
};
Evidence evidence_of(const Pairs& pairs, double design_effect = 1);

Strength strength(const Evidence& evidence);
inline Strength strength(const Pairs& pairs, double design_effect = 1) {
  return strength(evidence_of(pairs, design_effect));
}

// 1 if the pairs show, at the 95% level, that the player is stronger; -1 if weaker; otherwise 0.
// It takes the spread about an even score, so it holds for few pairs and for a clean sweep too.
int significant_sign(const Pairs& pairs, double design_effect = 1);

}  // namespace spar
