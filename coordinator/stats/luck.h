// Takes the luck of the rolls out of the results of pairs. See docs/statistics.md.
#pragma once

#include <optional>

#include "coordinator/stats/sprt.h"

namespace spar {

// Luck has a mean of zero, so it is a control variate: the score is regressed on it, and read where
// it is zero. The slope is fitted, so a poor judge of luck gains little but does no harm.
class LuckAdjustment {
 public:
  // `points` are a pair's half-points, and `luck` is on the scale of its score, from 0 to 1.
  void add(int points, double luck);

  // The variance stays that of the pairs as played, and they count for more. Nothing until enough
  // of them differ to show how much luck explains.
  [[nodiscard]] std::optional<Evidence> evidence() const;
  // Normalized bounds are in the scale of the pairs as played. Nothing while there is no evidence.
  [[nodiscard]] std::optional<double> llr(const Sprt& sprt) const;

 private:
  Pairs pairs_{};
  // Sums over the pairs.
  double luck_ = 0;
  double luck_by_luck_ = 0;
  double luck_by_score_ = 0;
};

}  // namespace spar
