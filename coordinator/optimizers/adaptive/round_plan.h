#pragma once

#include <cstdint>

#include "coordinator/optimizers/black_box.h"

namespace spar {

// Within this folder each parameter runs from 0 to 1, and strength is in Elo.

// In most pairs the players stand a width either side of a midpoint, which is this many widths off
// the centre. That shows the curvature.
inline constexpr double kJitter = 0.33;
// In this share of the pairs all stand twice as far out instead. That shows the skew, and not only
// each parameter's own, but that which the others' probes cause in it.
inline constexpr double kWideShare = 0.08;

// The spread of the two kinds in widths squared, and its mean as Slopes weighs them.
inline constexpr double kUsualSpread = 1 + (2 * kJitter * kJitter);
inline constexpr double kMeanSpread =
    (((1 - kWideShare) * kUsualSpread) + (kWideShare * 16)) / (1 - kWideShare + (kWideShare * 4));

// Where the pairs of a round are played.
struct RoundPlan {
  std::int64_t first_pair = 0;
  Values centre;
  Values width;
};

}  // namespace spar
