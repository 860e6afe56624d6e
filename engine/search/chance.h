// The values of the dice search. Scores cannot be averaged over rolls: a sixth of a forced win
// would outweigh any material. So it works on winning chances, scaled to whole numbers about 0.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/rules/weights.h"
#include "engine/search/score.h"

namespace spar {

// A won game is worth this, and a little more the sooner it comes. No value reaches kChanceBound.
inline constexpr int kCertain = 30'000;
inline constexpr int kChanceBound = kCertain + 100;

// The logistic curve for scores from 0, made by the compiler so that no worker computes it.
inline constexpr auto kLogisticCurve = [] {
  constexpr double kHeight = 29'000;
  constexpr double kHalfStep = 0.5 / kScorePerLogit;
  std::array<std::int16_t, 4096> curve{};
  double odds_against = 1;
  for (std::int16_t& value : curve) {
    value = static_cast<std::int16_t>(kHeight * (1 - odds_against) / (1 + odds_against));
    odds_against *= (1 - kHalfStep) / (1 + kHalfStep);
  }
  return curve;
}();

// The slight slope on top of the curve keeps a side that is far ahead making progress.
constexpr int chance_of(int score) {
  const int size = std::min(score < 0 ? -score : score, kMaxEvaluation);
  const int chance =
      kLogisticCurve[std::min<std::size_t>(size, kLogisticCurve.size() - 1)] + (size / 32);
  return score < 0 ? -chance : chance;
}

// The inverse, for reporting.
constexpr int score_of(int chance) {
  const int size = chance < 0 ? -chance : chance;
  int score = 0;
  for (int stride = 1 << 14; stride > 0; stride /= 2) {
    if (score + stride <= kMaxEvaluation && chance_of(score + stride) <= size) score += stride;
  }
  return chance < 0 ? -score : score;
}

}  // namespace spar
