#include "coordinator/optimizers/adaptive/adaptive.h"

#include <algorithm>

#include "coordinator/optimizers/adaptive/findings.h"

namespace spar {
namespace {

// A round has 16 pairs, or a 16th of all pairs so far if that is more.
constexpr std::int64_t kRound = 16;

// The weight of a pair grows as this power of its number, since the other parameters have moved on.
constexpr double kRecency = 0.25;

// Steps grow to their full length over this share of the budget, as the first are mostly noise.
constexpr double kWarmUp = 0.2;

// Probes are as wide as would suit a tune of at most this many times the length so far.
constexpr double kMostLookahead = 4;

// Pairs that were played much wider than now, or far from here, saw another part of the response
// surface.
Values relevance(const Slopes& slopes, const RoundPlan& plan) {
  constexpr double kNear = 1.8;  // Widths.
  const Values distance =
      ((slopes.mean_spread() / kMeanSpread) + (slopes.mean_midpoint() - plan.centre).square())
          .sqrt();
  return (kNear * plan.width / distance).min(1);
}

}  // namespace

Adaptive::Adaptive(const BlackBoxProblem& problem)
    : box_(problem.parameters),
      range_(box_.max - box_.min),
      start_((box_.start - box_.min) / range_),
      pairs_(problem.pairs),
      window_(problem.window),
      seed_(problem.seed),
      estimator_(start_, box_.unit / range_),
      calibration_(range_.size(), estimator_.possible_curvatures()),
      slopes_(start_),
      widths_(problem.parameters),
      plans_{{.centre = start_}} {}

Adaptive::Play Adaptive::play(std::int64_t pair) const {
  const auto& [first_pair, centre, width] =
      *std::prev(std::ranges::upper_bound(plans_, pair, {}, &RoundPlan::first_pair));
  Random random(derive(seed_, pair));
  const Values signs = random_signs(centre.size(), random);
  if (first_pair == 0) {
    const Values step = signs * Calibration::width(pair);
    const Values inward = (centre + step < 0 || centre + step > 1).select(-step, step);
    return {.probe = rounded(centre + inward, centre, random)};
  }
  if (random.fraction() < kWideShare) {
    const Values offset = 2 * signs * width;
    return {.probe = rounded(centre + offset, centre - offset, random), .spread = offset.square()};
  }
  const Values midpoint = centre + (random_signs(centre.size(), random) * kJitter * width);
  return {.probe = rounded(midpoint + (signs * width), midpoint - (signs * width), random),
          .spread = kUsualSpread * width.square()};
}

// Both sides are rounded with common random numbers, which least distorts their difference.
Probe Adaptive::rounded(const Values& plus, const Values& minus, Random random) const {
  return {.plus = box_.playable(box_.min + (plus * range_), random),
          .minus = box_.playable(box_.min + (minus * range_), random)};
}

void Adaptive::learn(int lead) {
  const std::int64_t pair = learnt_++;
  if (plans_.front().first_pair == 0) {
    calibration_.learn(pair, lead);
    if (learnt_ == Calibration::kPairs) end_calibration();
  } else {
    const auto [probe, spread] = play(pair);
    slopes_.add((probe.plus - probe.minus) / range_,
                (((probe.plus + probe.minus) / 2) - box_.min) / range_, spread,
                lead * kEloPerLogit);
    if (learnt_ == round_end_ || learnt_ == pairs_) end_round();
  }
  if (plans_.size() > 1 && plans_[1].first_pair <= learnt_) plans_.pop_front();
}

void Adaptive::end_calibration() {
  estimator_.expect_curvature(calibration_.typical_curvature());
  plan_round(start_, widths_.first(estimator_.model().curvature));
  round_end_ = plans_.back().first_pair + kRound;
}

void Adaptive::end_round() {
  slopes_.end_round();
  RoundPlan plan = plans_.back();
  const StrengthModel& model = estimator_.update(slopes_, plan.width);

  const auto learnt = static_cast<double>(learnt_);
  const auto pairs = static_cast<double>(pairs_);
  const Values& probed = slopes_.mean_midpoint();
  const Values goal = probed + (std::min(learnt / pairs / kWarmUp, 1.0) * (model.optimum - probed));
  plan.centre = goal.max(plan.centre - plan.width)
                    .min(plan.centre + plan.width)
                    .max(box_.scaled(box_.lowest))
                    .min(box_.scaled(box_.highest));
  plan_round(plan.centre, widths_.next(plan, plans_.front().width, slopes_, model,
                                       std::min(pairs, kMostLookahead * learnt)));

  round_end_ = learnt_ + std::max(kRound, learnt_ / kRound);
  slopes_.fade(std::pow(learnt / static_cast<double>(round_end_), kRecency),
               relevance(slopes_, plans_.back()));
}

void Adaptive::plan_round(Values centre, const Values& width) {
  constexpr double kNarrowest = 1e-6;
  plans_.push_back({.first_pair = learnt_ + window_ - 1,
                    .centre = std::move(centre),
                    .width = width.max(box_.unit / range_ / 2).max(kNarrowest)});
}

Values Adaptive::best() const {
  if (!has_fitted()) return box_.start;
  return (box_.min + (plans_.back().centre * range_)).min(box_.highest);
}

std::vector<Finding> Adaptive::findings() const {
  if (!has_fitted()) return std::vector<Finding>(range_.size());
  return findings_of(box_, plans_.back(), slopes_, estimator_.model());
}

}  // namespace spar
