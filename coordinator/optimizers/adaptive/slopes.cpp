#include "coordinator/optimizers/adaptive/slopes.h"

namespace spar {
namespace {

// Stands for no weight at all, as when a whole number was rounded alike for both players.
constexpr double kNoWeight = 1e-60;

}  // namespace

Slopes::Slopes(Values start) : origin_(std::move(start)) {
  clear_round();
  past_ = round_;
  contrasts_ = round_products_;
}

void Slopes::add(const Values& difference, const Values& midpoint, const Values& spread,
                 double elo) {
  ++pairs_;
  ++squared_weights_;
  squares_ += elo * elo;

  const auto weight = difference.square();
  const auto slope = difference * elo;  // Times its weight.
  const auto offset = midpoint - origin_;
  round_.weight += weight;
  round_.slope += slope;
  round_.midpoint += weight * offset;
  round_.spread += weight * spread;
  round_products_.midpoint_midpoint += weight * offset.square();
  round_products_.midpoint_spread += weight * offset * spread;
  round_products_.spread_spread += weight * spread.square();
  round_products_.midpoint_slope += slope * offset;
  round_products_.spread_slope += slope * spread;
}

void Slopes::end_round() {
  const auto add_contrast = [&](Values Contrasts::* member, const Values& a, const Values& b) {
    contrasts_.*member += round_products_.*member - (a * b / round_.weight);
  };
  // Where nothing varied, rounding errors must not pass for a contrast, least of all a negative
  // one.
  round_products_.midpoint_midpoint *= 1 + 1e-9;
  round_products_.spread_spread *= 1 + 1e-9;
  add_contrast(&Contrasts::midpoint_midpoint, round_.midpoint, round_.midpoint);
  add_contrast(&Contrasts::midpoint_spread, round_.midpoint, round_.spread);
  add_contrast(&Contrasts::spread_spread, round_.spread, round_.spread);
  add_contrast(&Contrasts::midpoint_slope, round_.midpoint, round_.slope);
  add_contrast(&Contrasts::spread_slope, round_.spread, round_.slope);

  past_.weight += round_.weight;
  past_.slope += round_.slope;
  past_.spread += round_.spread;
  origin_ += round_.midpoint / past_.weight;
  clear_round();
}

void Slopes::fade(double common, const Values& further) {
  pairs_ *= common;
  squared_weights_ *= common * common;
  squares_ *= common;
  for (Values* sum : {&past_.weight, &past_.slope, &past_.spread, &contrasts_.midpoint_midpoint,
                      &contrasts_.midpoint_spread, &contrasts_.spread_spread,
                      &contrasts_.midpoint_slope, &contrasts_.spread_slope}) {
    *sum *= common * further;
  }
}

void Slopes::clear_round() {
  const Values zero = Values::Zero(origin_.size());
  round_ = {.weight = zero + kNoWeight, .slope = zero, .midpoint = zero, .spread = zero};
  round_products_ = {.midpoint_midpoint = zero + kNoWeight,
                     .midpoint_spread = zero,
                     .spread_spread = zero + kNoWeight,
                     .midpoint_slope = zero,
                     .spread_slope = zero};
}

}  // namespace spar
