#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "coordinator/optimizers/black_box.h"
#include "coordinator/optimizers/optimizer.h"

namespace spar {

// Plays each probe of a BlackBoxMethod, adaptive or SPSA, as a pair of games.
class PairOptimizer final : public Optimizer {
 public:
  using MakeMethod = std::function<std::unique_ptr<BlackBoxMethod>(const BlackBoxProblem&)>;

  // `make` is given the problem without its held parameters.
  PairOptimizer(SharedPlayer player, BlackBoxProblem problem, TuneMethod name,
                const MakeMethod& make);

  [[nodiscard]] std::int64_t horizon() const override;
  [[nodiscard]] Trial trial(std::int64_t number) const override;
  void tell(const PlayedGame& game) override;
  [[nodiscard]] std::vector<double> best() const override;
  [[nodiscard]] Intervals intervals() const override;
  [[nodiscard]] Methods methods() const override;
  [[nodiscard]] std::vector<Finding> findings() const override;
  [[nodiscard]] std::string stage() const override { return std::string(name_of(name_)); }

 private:
  // The values of all parameters, from those of the method's, which lack the held ones.
  [[nodiscard]] std::vector<double> with_held(const Values& values) const;

  SharedPlayer player_;
  std::vector<Parameter> parameters_;
  std::vector<std::size_t> moving_;  // The indices of those that are not held.
  std::int64_t pairs_;
  std::int64_t window_;
  TuneMethod name_;
  std::unique_ptr<BlackBoxMethod> method_;
  std::int64_t told_ = 0;
  Result first_result_ = Result::kUnfinished;  // Of "plus", in the first game of a pair.
};

}  // namespace spar
