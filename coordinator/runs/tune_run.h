#pragma once

#include <memory>
#include <optional>

#include "coordinator/runs/match_run.h"
#include "coordinator/runs/run.h"
#include "coordinator/tuning/optimizer.h"

namespace spar {

// Spends `tune.games` as an optimizer asks, then plays the closing match between its result and
// the starting weights, on openings of its own.
class TuneRun final : public Run {
 public:
  TuneRun(const Config& config, std::unique_ptr<Optimizer> optimizer);

  [[nodiscard]] std::int64_t horizon() const override;
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;
  void absorb(const PlayedGame& game) override;
  [[nodiscard]] bool finished() const override { return check_ && check_->finished(); }
  [[nodiscard]] std::span<const Step> steps() const override { return optimizer_->steps(); }
  [[nodiscard]] Progress progress() const override;
  [[nodiscard]] Json summary() const override;

 private:
  void begin_check();

  Config config_;
  TuneSettings settings_;
  OpeningSource openings_;
  std::unique_ptr<Optimizer> optimizer_;
  std::optional<MatchRun> check_;
};

}  // namespace spar
