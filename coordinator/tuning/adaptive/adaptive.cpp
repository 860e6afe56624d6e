#include "coordinator/tuning/adaptive/adaptive.h"

#include <algorithm>
#include <cmath>

#include "coordinator/tuning/adaptive/findings.h"

namespace spar {
namespace {

// A round has this many pairs, until that is less than this part of those before it.
constexpr std::int64_t kRound = 16;

// The weight of a pair grows as this power of its number, since the other parameters have moved on.
constexpr double kRecency = 0.25;

// Steps grow to their full length over this share of the budget, as the first are mostly noise.
constexpr double kWarmUp = 0.2;

// Probes are as wide as would suit a tune of at most this many times the length so far.
constexpr double kForesight = 4;

// Pairs that were played much wider than now, or far from here, saw another part of the hill.
Values relevance(const Slopes& slopes, const Aim& aim) {
  constexpr double kNear = 1.8;  // Widths.
  const Values distance =
      ((slopes.mean_spread() / kMeanSpread) + (slopes.mean_midpoint() - aim.centre).square())
          .sqrt();
  return (kNear * aim.width / distance).min(1);
}

}  // namespace

Adaptive::Adaptive(const Climb& climb)
    : box_(climb.parameters),
      range_(box_.max - box_.min),
      start_((box_.start - box_.min) / range_),
      pairs_(climb.pairs),
      window_(climb.window),
      seed_(climb.seed),
      estimator_(start_, box_.unit / range_),
      ladder_(range_.size(), estimator_.possible_curvatures()),
      slopes_(start_),
      widths_(climb.parameters),
      aims_{{.centre = start_}} {}

Adaptive::Play Adaptive::play(std::int64_t pair) const {
  const auto& [first_pair, centre, width] =
      *std::prev(std::ranges::upper_bound(aims_, pair, {}, &Aim::first_pair));
  Random random(derive(seed_, pair));
  const Values signs = random_signs(centre.size(), random);
  if (first_pair == 0) {
    const Values step = signs * Ladder::width(pair);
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

// Both sides are rounded by the same draws, which keeps their difference the nearest.
Probe Adaptive::rounded(const Values& plus, const Values& minus, Random random) const {
  return {.plus = box_.playable(box_.min + (plus * range_), random),
          .minus = box_.playable(box_.min + (minus * range_), random)};
}

void Adaptive::learn(int lead) {
  const std::int64_t pair = learnt_++;
  if (aims_.front().first_pair == 0) {
    ladder_.learn(pair, lead);
    if (learnt_ == Ladder::kPairs) leave_ladder();
  } else {
    const auto [probe, spread] = play(pair);
    slopes_.add((probe.plus - probe.minus) / range_,
                (((probe.plus + probe.minus) / 2) - box_.min) / range_, spread,
                lead * kEloPerLogit);
    if (learnt_ == round_end_ || learnt_ == pairs_) end_round();
  }
  if (aims_.size() > 1 && aims_[1].first_pair <= learnt_) aims_.pop_front();
}

void Adaptive::leave_ladder() {
  estimator_.expect_curvature(ladder_.typical_curvature());
  take_aim(start_, widths_.first(estimator_.hill().curvature));
  round_end_ = aims_.back().first_pair + kRound;
}

void Adaptive::end_round() {
  slopes_.end_round();
  Aim aim = aims_.back();
  const Hill& hill = estimator_.update(slopes_, aim.width);

  const auto learnt = static_cast<double>(learnt_);
  const auto pairs = static_cast<double>(pairs_);
  const Values& probed = slopes_.mean_midpoint();
  const Values goal = probed + (std::min(learnt / pairs / kWarmUp, 1.0) * (hill.optimum - probed));
  aim.centre = goal.max(aim.centre - aim.width).min(aim.centre + aim.width).max(0).min(1);
  take_aim(aim.centre, widths_.next(aim, aims_.front().width, slopes_, hill,
                                    std::min(pairs, kForesight * learnt)));

  round_end_ = learnt_ + std::max(kRound, learnt_ / kRound);
  slopes_.fade(std::pow(learnt / static_cast<double>(round_end_), kRecency),
               relevance(slopes_, aims_.back()));
}

void Adaptive::take_aim(Values centre, const Values& width) {
  constexpr double kNarrowest = 1e-6;
  aims_.push_back({.first_pair = learnt_ + window_ - 1,
                   .centre = std::move(centre),
                   .width = width.max(box_.unit / range_ / 2).max(kNarrowest)});
}

Values Adaptive::best() const {
  if (!has_fitted()) return box_.start;
  return (box_.min + (aims_.back().centre * range_)).min(box_.max);
}

std::vector<Finding> Adaptive::findings() const {
  if (!has_fitted()) return std::vector<Finding>(range_.size());
  return findings_of(box_, aims_.back(), slopes_, estimator_.hill());
}

}  // namespace spar
