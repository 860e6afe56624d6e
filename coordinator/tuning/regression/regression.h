#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "coordinator/tuning/optimizer.h"
#include "engine/game/game.h"

namespace spar {

// The number of games played at the end of each round of a budget. Rounds grow, because early
// weights are far off and a few games correct them, while late ones need many to improve on.
std::vector<std::int64_t> round_ends(std::int64_t budget);

// Rounds of self-play with the current weights. After each, the weights are fitted to predict the
// outcomes of the recent games, pulled toward where they were. Search constants stay at their
// start.
class Regression final : public Optimizer {
 public:
  // Known steps are taken as they are. Fitting them again would cost time, and on another
  // processor could give other weights than those that played the stored games.
  Regression(const Config& config, std::vector<Step> known_steps);

  [[nodiscard]] std::int64_t horizon() const override;
  [[nodiscard]] Trial trial(std::int64_t number) const override;
  void tell(const PlayedGame& game) override;
  [[nodiscard]] std::vector<double> best() const override;
  [[nodiscard]] Intervals intervals() const override;
  [[nodiscard]] std::span<const Step> steps() const override {
    return std::span(steps_).first(round_);
  }
  [[nodiscard]] std::string stage() const override;

 private:
  [[nodiscard]] Step fit() const;
  void adopt(const Step& step);

  std::unique_ptr<Game> game_;
  std::vector<Parameter> parameters_;
  std::vector<std::int64_t> round_ends_;
  std::int64_t told_ = 0;
  std::size_t round_ = 0;
  std::vector<Step> steps_;
  SharedPlayer player_;
  std::deque<PlayedGame> recent_;
};

}  // namespace spar
