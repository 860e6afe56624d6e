#pragma once

#include <deque>

#include "coordinator/tuning/climber.h"

namespace spar {

// Simultaneous perturbation, with the gains of Fishtest and OpenBench. Each pair is played between
// the values moved one way and the other, at random for each parameter, and they then step toward
// the winner.
class Spsa final : public Climber {
 public:
  explicit Spsa(const Climb& climb);

  [[nodiscard]] Probe probe(std::int64_t pair) const override;
  void learn(int lead) override;
  [[nodiscard]] Values best() const override { return history_.back(); }

 private:
  // How far `plus` is moved in a pair.
  [[nodiscard]] Values offsets(std::int64_t pair) const;

  Box box_;
  double pairs_;
  std::int64_t window_;
  std::uint64_t seed_;
  Values c_end_;
  Values a_end_;
  std::int64_t learnt_ = 0;
  std::deque<Values> history_;  // After each of the last `window` numbers of pairs, up to learnt_.
};

}  // namespace spar
