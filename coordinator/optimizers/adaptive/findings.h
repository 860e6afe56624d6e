#pragma once

#include <vector>

#include "coordinator/optimizers/adaptive/estimator.h"
#include "coordinator/optimizers/adaptive/round_plan.h"

namespace spar {

// In the parameters' own units. Verdicts use each one's own pairs, without pooling.
std::vector<Finding> findings_of(const Box& box, const RoundPlan& plan, const Slopes& slopes,
                                 const StrengthModel& model);

}  // namespace spar
