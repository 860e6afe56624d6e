#pragma once

#include <any>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "coordinator/runs/base/opening_stream.h"
#include "coordinator/runs/selfplay/selfplay.h"
#include "coordinator/stats/repeats.h"

namespace spar {

class SelfPlayRun final : public Run {
 public:
  explicit SelfPlayRun(const Config& config);

  [[nodiscard]] std::int64_t horizon() const override { return games_ + std::ssize(planned_); }
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;
  void absorb(const PlayedGame& game) override;
  [[nodiscard]] bool finished() const override;

  [[nodiscard]] std::span<const Analysis> analyses() const override { return stream_.analyses(); }
  void absorb_analysis(const AnalysisResult& result) override;
  [[nodiscard]] std::optional<std::string> failure() const override;

  [[nodiscard]] Progress progress() const override;
  [[nodiscard]] std::any results() const override;

 private:
  [[nodiscard]] bool has_enough() const;
  // In all: an estimate, if it runs to a number of positions.
  [[nodiscard]] std::int64_t expected_games() const;
  void plan();

  SharedPlayer player_;
  SelfPlaySettings settings_;
  std::unique_ptr<Game> game_;
  OpeningStream stream_;
  std::deque<Opening> planned_;  // For the games from games_ on.

  std::int64_t games_ = 0;
  bool has_scores_ = false;
  SelfPlayResults counts_;
  std::vector<std::int64_t> games_by_length_;
  RepeatShare repeats_;
};

}  // namespace spar
