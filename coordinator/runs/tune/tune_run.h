#pragma once

#include <any>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "coordinator/model/opening_key.h"
#include "coordinator/runs/base/head_to_head.h"
#include "coordinator/runs/base/opening_source.h"
#include "coordinator/runs/tune/methods.h"
#include "coordinator/runs/tune/tune.h"

namespace spar {

// Plays the games that an optimizer asks for, and checks of its best against the start: some on
// the way, and the closing match. The optimizer is not told of those.
class TuneRun final : public Run {
 public:
  explicit TuneRun(const Config& config) : TuneRun(config, make_optimizer(config)) {}
  TuneRun(const Config& config, std::unique_ptr<Optimizer> optimizer);

  [[nodiscard]] std::int64_t horizon() const override { return optimizer_->horizon() + checking_; }
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;
  void absorb(const PlayedGame& game) override;
  [[nodiscard]] bool finished() const override { return absorbed_ == planned() && !is_waiting(); }

  [[nodiscard]] std::span<const Analysis> analyses() const override;
  void absorb_analysis(const AnalysisResult& result) override;
  [[nodiscard]] bool needs_step() const override { return optimizer_->needs_step(); }
  [[nodiscard]] StepJob step_job() const override { return optimizer_->step_job(); }
  void adopt(const Step& step) override;
  [[nodiscard]] std::optional<std::string> failure() const override;

  [[nodiscard]] Progress progress() const override;
  [[nodiscard]] Json estimates() const override;
  [[nodiscard]] std::any results() const override;

 private:
  struct Check {
    Range games;             // In the run's numbers.
    std::int64_t after = 0;  // The games that had been learnt from.
    HeadToHead tally;

    [[nodiscard]] bool has(std::int64_t game) const {
      return games.first <= game && game < games.end;
    }
  };

  [[nodiscard]] std::int64_t planned() const { return settings_.games + settings_.check_games; }
  [[nodiscard]] bool is_closing(const Check& check) const;
  [[nodiscard]] SharedPlayer player(const char* name, std::span<const double> values) const;
  [[nodiscard]] TuneMethod method_so_far(const Methods& methods) const;
  void choose_parameters(std::span<const std::string> declarations);
  void begin_due_checks();
  void begin_check(std::int64_t games);

  Config config_;
  TuneSettings settings_;
  OpeningSource openings_;
  OpeningSource closing_openings_;
  OpeningKey opening_key_;
  std::unique_ptr<Optimizer> optimizer_;
  std::optional<std::string> failure_;

  std::int64_t absorbed_ = 0;
  std::int64_t learnt_ = 0;
  std::vector<Check> checks_;
  std::int64_t checking_ = 0;  // Their games, in all.
  PlayedGame first_of_pair_;
};

}  // namespace spar
