#pragma once

#include <cstdint>
#include <deque>

#include "coordinator/optimizers/black_box.h"

namespace spar {

// Simultaneous perturbation stochastic approximation, with the gains of Fishtest and OpenBench.
// Each pair is played between the values plus and minus an offset, whose sign is random for each
// parameter. The values then step toward the winner.
class Spsa final : public BlackBoxMethod {
 public:
  explicit Spsa(const BlackBoxProblem& problem);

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
