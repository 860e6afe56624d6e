#pragma once

#include <memory>
#include <vector>

#include "coordinator/tuning/climber.h"
#include "coordinator/tuning/optimizer.h"

namespace spar {

// Plays each probe of a Climber, adaptive or SPSA, as a pair of games.
class PairOptimizer final : public Optimizer {
 public:
  // `parameters` are the config's, perhaps with other starts and ranges.
  PairOptimizer(const Config& config, std::vector<Parameter> parameters);

  [[nodiscard]] std::int64_t horizon() const override;
  [[nodiscard]] Trial trial(std::int64_t number) const override;
  void tell(const PlayedGame& game) override;
  [[nodiscard]] std::vector<double> best() const override;
  [[nodiscard]] Intervals intervals() const override;
  [[nodiscard]] std::vector<Finding> findings() const override;
  [[nodiscard]] std::string stage() const override { return stage_; }

 private:
  SharedPlayer player_;
  std::vector<Parameter> parameters_;
  std::int64_t pairs_;
  std::int64_t window_;
  std::string stage_;
  std::unique_ptr<Climber> climber_;
  std::int64_t told_ = 0;
  Result first_result_ = Result::kUnfinished;  // Of "plus", in the first game of a pair.
};

}  // namespace spar
