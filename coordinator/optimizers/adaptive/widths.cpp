#include "coordinator/optimizers/adaptive/widths.h"

#include <algorithm>

namespace spar {
namespace {

// The share of `width` at which the error from skew is in proportion to that from noise. Squared,
// the one grows as its fourth power, and the other falls as its second. Skew is corrected for, so
// more of it can be borne than if it were not; but drift adds up, and far less of that can.
double share_for_skew(const Values& width, const Slopes& slopes, const StrengthModel& model,
                      double pairs) {
  constexpr double kBearable = 2.5;
  constexpr double kHarmOfDrift = 30;
  const Values squared_skew =
      model.skew.square() + model.skew_variance + (kHarmOfDrift * model.drift.square());
  const double from_skew = (squared_skew * width.square().cube()).sum() * kMeanSpread * kMeanSpread;
  const double from_noise = static_cast<double>(width.size()) * slopes.pair_variance() / 4 / pairs;
  return std::min(1.0, std::pow(kBearable * from_noise / from_skew, 1.0 / 6));
}

}  // namespace

Widths::Widths(std::span<const Parameter> parameters) : box_(parameters), cost_(parameters.size()) {
  constexpr double kCostOfOne = 17;
  constexpr double kCostOfAll = 300;
  const double usual = std::min(kCostOfOne, kCostOfAll / static_cast<double>(parameters.size()));
  // Only the ratios of an evaluation's weights count, so all can grow to drown out the probes. The
  // more of them are tuned, the less holds them back, and the gentler the probes must be.
  const auto weights = static_cast<double>(
      std::max<std::ptrdiff_t>(std::ranges::count_if(parameters, &Parameter::is_weight), 1));
  const double for_weight = std::min(usual, std::max(35.0, 1000 / weights) / weights);
  std::ranges::transform(parameters, cost_.begin(), [&](const Parameter& parameter) {
    return parameter.is_weight() ? for_weight : usual;
  });
}

// Probes that are too narrow soon widen, while those that are too wide are hard to detect.
Values Widths::first(const Values& curvature) const { return affordable(curvature) / 2; }

Values Widths::next(const RoundPlan& last, const Values& tried, const Slopes& slopes,
                    const StrengthModel& model, double pairs) const {
  // Growth waits for the results of the last growth, however late they come.
  constexpr double kMostGrowth = 1.3;
  Values width = affordable(model.curvature);
  // Probes that a bound cuts off are not centred, which misleads the other parameters' slopes.
  width = width.min(box_.room_below(last.centre).min(box_.room_above(last.centre)).max(width / 2));
  width *= share_for_skew(width, slopes, model, pairs);
  return width.min(affordable_at_bounds(last.centre, slopes))
      .max(last.width / 2)
      .min(last.width.max(kMostGrowth * tried));
}

Values Widths::affordable(const Values& curvature) const {
  return (2 * cost_ / curvature).sqrt().min(kWidestProbe);
}

// Against a bound, probes reach to one side only, and their cost is from the slope.
Values Widths::affordable_at_bounds(const Values& centre, const Slopes& slopes) const {
  const Values slope = slopes.mean_slope();
  const Values sure_slope = (slope.abs() - slopes.mean_slope_variance().sqrt()).max(1e-9);
  const Values room = (slope > 0).select(box_.room_above(centre), box_.room_below(centre));
  return room.max(2 * cost_ / sure_slope);
}

}  // namespace spar
