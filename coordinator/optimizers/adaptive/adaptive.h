#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "coordinator/optimizers/adaptive/calibration.h"
#include "coordinator/optimizers/adaptive/widths.h"

namespace spar {

// Tunes from results alone, with no step sizes to choose. Like SPSA it moves every parameter in
// every pair. But it keeps the slopes that it sees, fits a line through each parameter's, and after
// each round aims at the line's zero, with probes as wide as its steepness allows. A result is
// recorded with the values that played it, so a late one causes no bias.
class Adaptive final : public BlackBoxMethod {
 public:
  explicit Adaptive(const BlackBoxProblem& problem);

  [[nodiscard]] Probe probe(std::int64_t pair) const override { return play(pair).probe; }
  void learn(int lead) override;
  [[nodiscard]] Values best() const override;
  [[nodiscard]] std::vector<Finding> findings() const override;

 private:
  struct Play {
    Probe probe;
    Values spread;  // As in slopes.h; none during calibration.
  };

  [[nodiscard]] Play play(std::int64_t pair) const;
  [[nodiscard]] Probe rounded(const Values& plus, const Values& minus, Random random) const;
  [[nodiscard]] bool has_fitted() const { return estimator_.model().optimum.size() > 0; }
  void end_calibration();
  void end_round();
  // The plan applies from the first pair that the window lets depend on all results so far.
  void plan_round(Values centre, const Values& width);

  Box box_;
  Values range_;
  Values start_;
  std::int64_t pairs_;
  std::int64_t window_;
  std::uint64_t seed_;

  Estimator estimator_;
  Calibration calibration_;
  Slopes slopes_;
  Widths widths_;
  std::deque<RoundPlan> plans_;  // Of the pairs not yet learnt from. Calibration's has no widths.
  std::int64_t learnt_ = 0;
  std::int64_t round_end_ = 0;
};

}  // namespace spar
