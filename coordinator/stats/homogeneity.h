// Whether one worker's results are like the others'. Both tests give the normal deviate that has
// the same tail, so that one threshold serves.
#pragma once

#include <cstdint>

#include "coordinator/stats/pairs.h"

namespace spar {

// Fishtest's residual: the chi-squared of one row of a table, adjusted for its share of `all`,
// which includes it. Cells that expect five pairs or fewer are pooled with the fullest. Never
// negative.
double residual(const Pairs& own, const Pairs& all);

struct EventRate {
  std::int64_t events = 0;
  std::int64_t trials = 0;
};

// The square root of the G-test's statistic, or 0 unless `own` is the higher rate.
double excess(EventRate own, EventRate others);

}  // namespace spar
