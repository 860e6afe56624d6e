#pragma once

#include <deque>

#include "coordinator/tuning/adaptive/aim.h"
#include "coordinator/tuning/adaptive/estimator.h"
#include "coordinator/tuning/adaptive/ladder.h"
#include "coordinator/tuning/adaptive/slopes.h"
#include "coordinator/tuning/adaptive/widths.h"

namespace spar {

// Tunes from results alone, with no step sizes to choose. Like SPSA it moves every parameter in
// every pair. But it keeps the slopes that it sees, fits a line through each parameter's, and after
// each round aims at the line's zero, with probes as wide as its steepness allows. A result is
// filed under the values that played it, so one that comes late misleads nothing.
class Adaptive final : public Climber {
 public:
  explicit Adaptive(const Climb& climb);

  [[nodiscard]] Probe probe(std::int64_t pair) const override { return play(pair).probe; }
  void learn(int lead) override;
  [[nodiscard]] Values best() const override;
  [[nodiscard]] std::vector<Finding> findings() const override;

 private:
  struct Play {
    Probe probe;
    Values spread;  // As in slopes.h; none on the ladder.
  };

  [[nodiscard]] Play play(std::int64_t pair) const;
  [[nodiscard]] Probe rounded(const Values& plus, const Values& minus, Random random) const;
  [[nodiscard]] bool has_fitted() const { return estimator_.hill().optimum.size() > 0; }
  void leave_ladder();
  void end_round();
  // From the first pair that may know all that has been learnt.
  void take_aim(Values centre, const Values& width);

  Box box_;
  Values range_;
  Values start_;
  std::int64_t pairs_;
  std::int64_t window_;
  std::uint64_t seed_;

  Estimator estimator_;
  Ladder ladder_;
  Slopes slopes_;
  Widths widths_;
  std::deque<Aim> aims_;  // Of the pairs not yet learnt from. The ladder's has no widths.
  std::int64_t learnt_ = 0;
  std::int64_t round_end_ = 0;
};

}  // namespace spar
