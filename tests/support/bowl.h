// A made-up engine whose strength is a known function of its parameters.
#pragma once

#include <cstdint>
#include <vector>

#include "coordinator/optimizers/black_box.h"

namespace spar {

struct BowlShape {
  bool correlated = false;  // Its axes are turned at random against the parameters.
  bool idle = false;        // Every fourth parameter does nothing.
  bool near_bound = false;  // Every second optimum is within a twentieth of the range of a bound.
  bool too_wide = false;    // Ranges are ten times as wide.
  bool draws = false;       // Equals draw half of their games.
};

// Along each axis Elo falls by e^z - 1 - z, steeply on one side and gently on the other, with
// curvatures spread 30-fold. The start is up to a fifth of the range off, and 50 Elo down.
class Bowl {
 public:
  Bowl(int size, BowlShape shape, std::uint64_t seed);

  [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }
  [[nodiscard]] const Values& optimum() const { return optimum_; }
  [[nodiscard]] double elo_lost(const Values& values) const;

  // Plays all the pairs of a problem, and returns the Elo that its result still loses.
  double tune(BlackBoxMethod& method, std::int64_t pairs) const;

 private:
  struct Turn {
    Eigen::Index a = 0;
    Eigen::Index b = 0;
    double cos = 0;
    double sin = 0;
  };

  bool draws_;
  std::uint64_t seed_;
  std::vector<Parameter> parameters_;
  Values optimum_;
  Values matters_;  // 1 or 0.
  Values skew_;
  Values depth_;
  std::vector<Turn> turns_;
};

}  // namespace spar
