// Elo from colour-swapped pairs of games, as Fishtest computes it. See docs/statistics.md.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace spar {

// How many pairs were worth 0, 0.5, 1, 1.5 and 2 points to one player.
using Pairs = std::array<std::int64_t, 5>;

// The standard normal value with 2.5% beyond it.
inline constexpr double kZ95 = 1.959963984540054;

// A figure is absent where it is undefined.
struct Strength {
  std::optional<double> elo;    // Undefined for a score of 0% or 100%.
  std::optional<double> elo95;  // Also if the interval reaches those, or all pairs ended alike.
  std::optional<double> nelo;   // Undefined if all pairs ended alike.
  std::optional<double> los;    // Likewise.
};

std::int64_t total(const Pairs& pairs);
Strength strength(const Pairs& pairs);

// 1 if the pairs show, at the 95% level, that the player is stronger; -1 if weaker; otherwise 0.
// It takes the spread about an even score, so it holds for few pairs and for a clean sweep too.
int significant_sign(const Pairs& pairs);

}  // namespace spar
