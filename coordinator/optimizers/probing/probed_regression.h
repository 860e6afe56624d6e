#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "coordinator/model/opening_key.h"
#include "coordinator/optimizers/probing/ladder.h"
#include "coordinator/optimizers/probing/move_trial.h"
#include "coordinator/optimizers/probing/probed_fit.h"
#include "coordinator/optimizers/probing/survey.h"
#include "coordinator/optimizers/regression/rounds.h"

namespace spar {

// A fit's time grows with the cube of their number.
inline constexpr std::size_t kMostProbedOptions = 4000;

// Texel tuning of an engine that shows only its options. A round plays games, or takes positions
// from the user's file; has workers probe them for the terms of the evaluation; and fits those.
// Other options stay at their start.
class ProbedRegression final : public Optimizer {
 public:
  // With `most_games`, another method gets the games up to that number that this one leaves. It
  // then takes more than the problem's if most options are terms, and stops early if none is.
  ProbedRegression(const Config& config, RegressionProblem problem,
                   std::optional<std::int64_t> most_games);

  [[nodiscard]] std::int64_t horizon() const override { return horizon_; }
  [[nodiscard]] Trial trial(std::int64_t number) const override { return ladder_.trial(number); }
  void tell(const PlayedGame& game) override;

  [[nodiscard]] std::span<const Analysis> analyses() const override;
  void absorb_analysis(const AnalysisResult& result) override;
  [[nodiscard]] bool needs_step() const override { return needs_step_; }
  [[nodiscard]] StepJob step_job() const override;
  void adopt(const Step& step) override;
  [[nodiscard]] std::optional<std::string> failure() const override { return failure_; }

  [[nodiscard]] std::vector<double> best() const override { return fit_.values; }
  [[nodiscard]] Intervals intervals() const override { return Intervals(fit_.values.size()); }
  [[nodiscard]] Methods methods() const override;
  [[nodiscard]] std::optional<double> score_scale() const override;
  [[nodiscard]] std::optional<bool> obeys_searchmoves() const override {
    return move_trial_.verdict();
  }
  [[nodiscard]] std::string stage() const override;
  [[nodiscard]] std::optional<double> probed() const override;

 private:
  [[nodiscard]] Ladder::Contender contender(std::string name) const;
  [[nodiscard]] bool has_positions_left() const;
  [[nodiscard]] bool goes_far(const Step& step) const;
  void begin_round();
  void claim_games();
  void sample(const PlayedGame& game);
  void judge_fits();
  void probe();
  void end_probing(Probes probes);
  void stop_early(const std::string& why);

  Config config_;
  std::unique_ptr<Game> game_;
  OpeningKey opening_key_;
  RegressionProblem problem_;
  std::optional<std::int64_t> most_games_;

  std::int64_t told_ = 0;
  std::int64_t round_end_ = 0;
  std::int64_t horizon_ = 0;
  std::size_t positions_taken_ = 0;  // Of the user's file.
  int position_fits_ = 0;
  std::size_t rounds_played_ = 0;

  double samples_a_game_ = kMostSamplesOfAGame;
  double samples_due_ = 0;
  std::unordered_set<std::uint64_t> seen_;  // The fingerprints of the games.
  Samples samples_;                         // Of this round.

  MoveTrial move_trial_;
  Survey survey_;
  std::optional<Probing> probing_;
  ProbedFit fit_;
  bool needs_step_ = false;
  Ladder ladder_;
  std::optional<std::string> failure_;
};

}  // namespace spar
