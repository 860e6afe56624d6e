#pragma once

#include <deque>
#include <vector>

#include "coordinator/tuning/optimizer.h"

namespace spar {

// Simultaneous perturbation, with the gains of Fishtest and OpenBench. Each pair is played between
// the values moved one way and the other, at random for each parameter, and they then step toward
// the winner. A pair's values know the results up to `window` pairs before it.
class Spsa final : public Optimizer {
 public:
  explicit Spsa(const Config& config);

  [[nodiscard]] std::int64_t horizon() const override;
  [[nodiscard]] Trial trial(std::int64_t number) const override;
  void tell(const PlayedGame& game) override;
  [[nodiscard]] Player start() const override;
  [[nodiscard]] Player best() const override { return player_at(history_.back()); }
  [[nodiscard]] std::span<const Step> steps() const override { return {}; }
  [[nodiscard]] std::string stage() const override { return "spsa"; }

 private:
  using Values = std::vector<double>;

  // The signed distance of each parameter's probe in a pair.
  [[nodiscard]] Values probes(std::int64_t pair) const;
  [[nodiscard]] Player player_at(const Values& values) const;

  const GameInfo* game_;
  TuneSettings settings_;
  Player player_;
  std::uint64_t seed_;
  std::int64_t told_ = 0;       // Pairs.
  std::deque<Values> history_;  // After each of the last `window` numbers of pairs, up to told_.
  int first_half_points_ = 0;   // Of "plus", in the first game of a pair.
};

}  // namespace spar
