#pragma once

#include "coordinator/optimizers/black_box.h"
#include "coordinator/stats/pairs.h"

namespace spar {

// What the pairs so far say about each parameter, in a few sums.
//
// A pair whose two values lie `difference` apart gives a noisy slope of strength, its Elo over that
// difference; what the other parameters add is only more noise. The slope is taken to be
//
//     curvature * (optimum - midpoint) + skew * spread
//
// where the spread is the squared size of the probes: the wider they are, the more an asymmetric
// maximum biases them. Sums weigh each pair by its difference squared.
class Slopes {
 public:
  // Sums of products of deviations from each round's own means. Between rounds the midpoint moves
  // in answer to the noise, and a line through that would find curvature where there is none.
  struct Contrasts {
    Values midpoint_midpoint;
    Values midpoint_spread;
    Values spread_spread;
    Values midpoint_slope;
    Values spread_slope;
  };

  explicit Slopes(Values start);

  void add(const Values& difference, const Values& midpoint, const Values& spread, double elo);
  // The getters know only the rounds that have ended.
  void end_round();
  // Scales down the weight of all pairs so far, and for each parameter by a further factor.
  void fade(double common, const Values& further);

  [[nodiscard]] Values mean_slope() const { return past_.slope / past_.weight; }
  [[nodiscard]] Values mean_slope_variance() const { return noise() / past_.weight; }
  [[nodiscard]] const Values& mean_midpoint() const { return origin_; }
  [[nodiscard]] Values mean_spread() const { return past_.spread / past_.weight; }
  [[nodiscard]] const Contrasts& contrasts() const { return contrasts_; }

  // The variance of one pair's Elo, and the variance of any sum here for each
  // unit of its weight. The second is less, since faded pairs count for more than their weight.
  [[nodiscard]] double pair_variance() const { return squares_ / pairs_; }
  [[nodiscard]] double noise() const { return pair_variance() * squared_weights_ / pairs_; }

 private:
  struct Sums {
    Values weight;
    Values slope;
    Values midpoint;
    Values spread;
  };

  void clear_round();

  Values origin_;  // Midpoints are taken from their mean, or their squares would cancel.
  Sums past_;
  Contrasts contrasts_;
  // These begin as after two pairs without draws.
  double pairs_ = 2;
  double squared_weights_ = 2;
  double squares_ = 4 * kEloPerLogit * kEloPerLogit;
  Sums round_;
  Contrasts round_products_;  // Not yet of deviations.
};

}  // namespace spar
