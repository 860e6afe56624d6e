#pragma once

#include <vector>

#include "coordinator/runs/head_to_head.h"
#include "coordinator/runs/opening_source.h"
#include "coordinator/runs/run.h"

namespace spar {

// A match, round robin or gauntlet. Games 2n and 2n + 1 are a pair: one opening and one dice
// sequence, colours swapped. Pairings take turns pair by pair, so a longer match begins with the
// games of a shorter one, and an unfinished one is balanced.
class MatchRun final : public Run {
 public:
  // After this many repeated pairs in a row, an SPRT has run out of openings and stops undecided.
  static constexpr int kMostRepeats = 100;

  explicit MatchRun(const Config& config);

  [[nodiscard]] std::int64_t horizon() const override { return most_games_; }
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;
  void absorb(const PlayedGame& game) override;
  [[nodiscard]] bool finished() const override;
  [[nodiscard]] Progress progress() const override;
  [[nodiscard]] Json estimates() const override;
  [[nodiscard]] Json summary() const override;

 private:
  [[nodiscard]] bool out_of_openings() const { return settings_.sprt && repeats_ >= kMostRepeats; }
  [[nodiscard]] Json ratings() const;

  std::vector<SharedPlayer> players_;
  MatchSettings settings_;
  OpeningSource openings_;
  std::vector<std::pair<int, int>> opponents_;  // Of each pairing.
  std::vector<HeadToHead> pairings_;
  std::int64_t most_games_;

  std::int64_t absorbed_ = 0;
  PlayedGame first_of_pair_;
  int repeats_ = 0;
  double llr_ = 0;
};

}  // namespace spar
