#include "coordinator/optimizers/adaptive/findings.h"

#include "coordinator/optimizers/adaptive/widths.h"

namespace spar {
namespace {

// A tune has many parameters, and few of them should seem to matter by chance.
constexpr double kSignificant = 2.6;
// The most Elo that the widest probes of a parameter with no effect may be costing unseen.
constexpr double kNegligible = 10;

// One parameter's figures, with its range as the unit.
struct ProbeEvidence {
  double room = 0;  // To the bound that its slope leads to.
  double unit = 0;
  double curvature = 0;
  double curvature_error = 0;
  double slope = 0;  // Where it was probed.
  double slope_error = 0;
  double travel = 0;  // From its start, as a slope.
};

Finding::Verdict verdict_of(const ProbeEvidence& seen) {
  using enum Finding::Verdict;
  const bool is_sloped = std::abs(seen.slope) > kSignificant * seen.slope_error;
  if (is_sloped && seen.room <= seen.unit / 2) return kAtBound;
  if (seen.curvature > kSignificant * seen.curvature_error) return kDetermined;
  if (is_sloped || std::abs(seen.travel) > kSignificant * seen.slope_error) return kRough;

  // A parameter of two values has no curvature to see.
  if (seen.unit == 1) {
    return std::abs(seen.slope) + (kZ95 * seen.slope_error) < kNegligible ? kNoEffect : kUnknown;
  }
  const double most_curvature = std::abs(seen.curvature) + (kZ95 * seen.curvature_error);
  return most_curvature * kWidestProbe * kWidestProbe / 2 < kNegligible ? kNoEffect : kUnknown;
}

}  // namespace

std::vector<Finding> findings_of(const Box& box, const RoundPlan& plan, const Slopes& slopes,
                                 const StrengthModel& model) {
  const Values range = box.max - box.min;
  const Values slope = slopes.mean_slope();
  const Values slope_error = slopes.mean_slope_variance().sqrt();
  const Values spread = slopes.mean_spread();
  const Values room = (slope > 0).select(box.room_above(plan.centre), box.room_below(plan.centre));
  std::vector<Finding> findings;
  for (Eigen::Index i = 0; i < range.size(); ++i) {
    const double moved = plan.centre[i] - ((box.start[i] - box.min[i]) / range[i]);
    const ProbeEvidence seen{.room = room[i],
                             .unit = box.unit[i] / range[i],
                             .curvature = model.seen_curvature[i],
                             .curvature_error = std::sqrt(model.seen_curvature_variance[i]),
                             .slope = slope[i],
                             .slope_error = slope_error[i],
                             .travel = box.unit[i] == range[i] ? 0 : moved * model.curvature[i]};
    Finding& finding = findings.emplace_back(
        Finding{.verdict = verdict_of(seen), .width = plan.width[i] * range[i]});
    if (seen.unit == 1) continue;
    finding.cost = seen.curvature * plan.width[i] * plan.width[i] / 2;
    finding.cost95 = kZ95 * seen.curvature_error * plan.width[i] * plan.width[i] / 2;
    if (finding.verdict != Finding::Verdict::kDetermined) continue;

    // From noise, from skew that may be left, and from reaching beyond where it was probed.
    const double reach = plan.centre[i] - slopes.mean_midpoint()[i];
    const double variance = (seen.slope_error * seen.slope_error) +
                            (model.seen_skew_variance[i] * spread[i] * spread[i]) +
                            (model.curvature_variance[i] * reach * reach);
    finding.value95 = kZ95 * std::sqrt(variance) / model.curvature[i] * range[i];
  }
  return findings;
}

}  // namespace spar
