#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "coordinator/optimizers/optimizer.h"
#include "coordinator/optimizers/regression/rounds.h"

namespace spar {

// Iterated Texel tuning of the built-in engine: rounds of self-play with the current weights. After
// each, the weights are fitted to predict the outcomes of the recent games, pulled toward where
// they were. Search constants stay at their start.
class Regression final : public Optimizer {
 public:
  Regression(const Config& config, RegressionProblem problem);

  [[nodiscard]] std::int64_t horizon() const override;
  [[nodiscard]] Trial trial(std::int64_t number) const override;
  void tell(const PlayedGame& game) override;
  [[nodiscard]] bool needs_step() const override { return needs_step_; }
  [[nodiscard]] StepJob step_job() const override;
  void adopt(const Step& step) override;

  [[nodiscard]] std::vector<double> best() const override;
  [[nodiscard]] Intervals intervals() const override;
  [[nodiscard]] Methods methods() const override;
  [[nodiscard]] std::string stage() const override;

 private:
  [[nodiscard]] const Player& latest() const { return *players_.rbegin()->second; }

  Config config_;
  RegressionProblem problem_;
  std::vector<std::int64_t> round_ends_;
  std::int64_t told_ = 0;
  std::size_t round_ = 0;
  bool needs_step_;
  std::map<std::int64_t, SharedPlayer> players_;  // By the first game of each.
  Intervals weights95_;
  std::deque<PlayedGame> recent_;
};

}  // namespace spar
