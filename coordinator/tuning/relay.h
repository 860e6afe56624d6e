#pragma once

#include <optional>

#include "coordinator/tuning/pair_optimizer.h"
#include "coordinator/tuning/regression/regression.h"

namespace spar {

// Regression, and then adaptive from where it ended. The one is quick to get near, but can only
// predict results; the other goes on to where games are won, and can tune the search too.
class Relay final : public Optimizer {
 public:
  Relay(const Config& config, std::vector<Step> known_steps);

  [[nodiscard]] std::int64_t horizon() const override;
  [[nodiscard]] Trial trial(std::int64_t number) const override;
  void tell(const PlayedGame& game) override;
  [[nodiscard]] std::vector<double> best() const override { return current().best(); }
  [[nodiscard]] Intervals intervals() const override { return current().intervals(); }
  [[nodiscard]] std::vector<Finding> findings() const override { return current().findings(); }
  [[nodiscard]] std::span<const Step> steps() const override { return regression_.steps(); }
  [[nodiscard]] std::string stage() const override { return current().stage(); }

 private:
  [[nodiscard]] const Optimizer& current() const;

  Config config_;
  std::int64_t handover_;  // The games of regression.
  std::int64_t told_ = 0;
  Regression regression_;
  std::optional<PairOptimizer> adaptive_;
};

}  // namespace spar
