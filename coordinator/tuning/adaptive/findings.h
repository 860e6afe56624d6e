#pragma once

#include <vector>

#include "coordinator/tuning/adaptive/estimator.h"
#include "coordinator/tuning/finding.h"

namespace spar {

// In the parameters' own units. Verdicts rest on each one's own pairs, and borrow nothing.
std::vector<Finding> findings_of(const Box& box, const Aim& aim, const Slopes& slopes,
                                 const Hill& hill);

}  // namespace spar
