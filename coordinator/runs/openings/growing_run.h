#pragma once

#include <any>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_set>
#include <vector>

#include "coordinator/runs/base/opening_source.h"
#include "coordinator/runs/openings/growing_tree.h"
#include "coordinator/runs/openings/openings.h"

namespace spar {

// Self-play from the leaves of a tree that grows where play is good. The player also rates each new
// leaf, in an analysis by the workers.
class GrowingRun final : public Run {
 public:
  explicit GrowingRun(const Config& config);

  [[nodiscard]] std::int64_t horizon() const override;
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;
  void absorb(const PlayedGame& game) override;
  [[nodiscard]] std::span<const Analysis> analyses() const override;
  void absorb_analysis(const AnalysisResult& result) override;
  [[nodiscard]] bool finished() const override { return growing_.absorbed() == settings_.games; }
  [[nodiscard]] Progress progress() const override;
  [[nodiscard]] std::any results() const override;

 private:
  [[nodiscard]] std::string moves_to(int node) const;
  void ask_for_ratings();

  Config config_;
  OpeningsSettings settings_;
  std::unique_ptr<const Game> game_;
  SharedPlayer rater_;
  OpeningSource openings_;
  GrowingTree growing_;

  std::unordered_set<std::uint64_t> seen_;
  std::vector<Analysis> analyses_;
  std::vector<int> scores_;  // So far in this round: of each unrated node, under each face.
};

}  // namespace spar
