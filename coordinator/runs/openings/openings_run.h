#pragma once

#include <any>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "coordinator/runs/base/opening_source.h"
#include "coordinator/runs/openings/openings.h"
#include "coordinator/runs/openings/tally.h"

namespace spar {

// Self-play from the end of every line of `plies`, after the config's random plies. Each end gets
// one game, and the rest are shared out by its chance under random play, whatever the results.
class OpeningsRun final : public Run {
 public:
  explicit OpeningsRun(const Config& config);

  [[nodiscard]] std::int64_t horizon() const override { return settings_.games; }
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;
  void absorb(const PlayedGame& game) override;
  [[nodiscard]] bool finished() const override { return all_.games() == settings_.games; }
  [[nodiscard]] Progress progress() const override;
  [[nodiscard]] std::any results() const override;

 private:
  [[nodiscard]] int end_of(std::int64_t number) const;

  Config config_;
  OpeningsSettings settings_;
  OpeningSource openings_;
  std::vector<int> ends_;
  std::vector<double> chances_so_far_;  // Of the ends up to and including each.

  std::vector<Tally> tallies_;  // By node.
  Tally all_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace spar
