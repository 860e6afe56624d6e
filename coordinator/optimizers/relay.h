#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "coordinator/optimizers/optimizer.h"

namespace spar {

// One optimizer, and then another from where the first has ended. Only the first ever waits.
class Relay final : public Optimizer {
 public:
  // Is given the first optimizer and the games that it has taken. Returns null if nothing is left.
  using MakeSecond = std::function<std::unique_ptr<Optimizer>(const Optimizer&, std::int64_t)>;

  Relay(std::unique_ptr<Optimizer> first, MakeSecond make_second)
      : first_(std::move(first)), make_second_(std::move(make_second)) {}

  [[nodiscard]] std::int64_t horizon() const override;
  [[nodiscard]] Trial trial(std::int64_t number) const override;
  void tell(const PlayedGame& game) override;

  [[nodiscard]] std::span<const Analysis> analyses() const override { return first_->analyses(); }
  void absorb_analysis(const AnalysisResult& result) override;
  [[nodiscard]] bool needs_step() const override { return first_->needs_step(); }
  [[nodiscard]] StepJob step_job() const override { return first_->step_job(); }
  void adopt(const Step& step) override;

  [[nodiscard]] std::vector<double> best() const override { return current().best(); }
  [[nodiscard]] Intervals intervals() const override { return current().intervals(); }
  [[nodiscard]] Methods methods() const override;
  [[nodiscard]] std::vector<Finding> findings() const override { return current().findings(); }
  [[nodiscard]] std::optional<double> score_scale() const override { return first_->score_scale(); }
  [[nodiscard]] std::optional<bool> obeys_searchmoves() const override {
    return first_->obeys_searchmoves();
  }
  [[nodiscard]] std::string stage() const override { return current().stage(); }
  [[nodiscard]] std::optional<double> probed() const override { return first_->probed(); }

 private:
  [[nodiscard]] const Optimizer& current() const { return second_ ? *second_ : *first_; }
  void hand_over_if_due();

  std::unique_ptr<Optimizer> first_;
  MakeSecond make_second_;
  std::unique_ptr<Optimizer> second_;
  std::int64_t first_games_ = 0;
};

}  // namespace spar
