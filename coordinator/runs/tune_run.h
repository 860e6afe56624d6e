#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "coordinator/runs/head_to_head.h"
#include "coordinator/runs/opening_source.h"
#include "coordinator/runs/run.h"
#include "coordinator/tuning/optimizer.h"

namespace spar {

// Plays the games that an optimizer asks for, and checks of its best against the start: some on
// the way, and the closing match. The optimizer is not told of those.
class TuneRun final : public Run {
 public:
  TuneRun(const Config& config, std::unique_ptr<Optimizer> optimizer);

  [[nodiscard]] std::int64_t horizon() const override { return optimizer_->horizon() + checking_; }
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;
  void absorb(const PlayedGame& game) override;
  [[nodiscard]] bool finished() const override { return absorbed_ == planned(); }
  [[nodiscard]] std::span<const Step> steps() const override { return optimizer_->steps(); }
  [[nodiscard]] Progress progress() const override;
  [[nodiscard]] Json estimates() const override;
  [[nodiscard]] Json summary() const override;

 private:
  struct Check {
    Range games;             // In the run's numbers.
    std::int64_t after = 0;  // The games that had been learnt from.
    HeadToHead tally;
  };

  [[nodiscard]] std::int64_t planned() const { return settings_.games + settings_.check_games; }
  [[nodiscard]] bool is_closing(const Check& check) const;
  [[nodiscard]] SharedPlayer player(const char* name, std::span<const double> values) const;
  void begin_due_checks();
  void begin_check(std::int64_t games);

  Config config_;
  TuneSettings settings_;
  OpeningSource openings_;
  OpeningSource closing_openings_;
  std::unique_ptr<Optimizer> optimizer_;

  std::int64_t absorbed_ = 0;
  std::int64_t learnt_ = 0;
  std::vector<Check> checks_;
  std::int64_t checking_ = 0;  // Their games, in all.
  PlayedGame first_of_pair_;
};

}  // namespace spar
