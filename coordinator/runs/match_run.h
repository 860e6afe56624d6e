#pragma once

#include "coordinator/runs/head_to_head.h"
#include "coordinator/runs/run.h"

namespace spar {

// A fixed number of games between two players. Games 2n and 2n + 1 are a pair: one opening and one
// dice sequence, colours swapped.
class MatchRun final : public Run {
 public:
  explicit MatchRun(const Config& config);

  [[nodiscard]] std::int64_t horizon() const override { return total_; }
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;
  void absorb(const PlayedGame& game) override;
  [[nodiscard]] bool finished() const override { return absorbed_ == total_; }
  [[nodiscard]] Progress progress() const override;
  [[nodiscard]] Json summary() const override;

  [[nodiscard]] const HeadToHead& head_to_head() const { return tally_; }

 private:
  Config config_;
  std::int64_t total_;
  std::int64_t absorbed_ = 0;
  PlayedGame first_of_pair_;
  HeadToHead tally_;
};

}  // namespace spar
