#pragma once

#include <any>
#include <cstdint>
#include <vector>

#include "coordinator/model/opening_key.h"
#include "coordinator/runs/match/pairing.h"

namespace spar {

// A match, round robin or gauntlet. Games 2n and 2n + 1 are a pair: one opening and one dice
// sequence, colours swapped. Pairings take turns pair by pair, so a longer match begins with the
// games of a shorter one, and an unfinished one is balanced.
class MatchRun final : public Run {
 public:
  explicit MatchRun(const Config& config);

  [[nodiscard]] std::int64_t horizon() const override { return most_games_; }
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;
  void absorb(const PlayedGame& game) override;
  [[nodiscard]] bool finished() const override;
  [[nodiscard]] Progress progress() const override;
  [[nodiscard]] Json estimates() const override;
  [[nodiscard]] std::any results() const override { return results_of(players_, pairings_); }

 private:
  std::vector<SharedPlayer> players_;
  MatchSettings settings_;
  OpeningSource openings_;
  OpeningKey opening_key_;
  std::vector<Pairing> pairings_;
  std::int64_t most_games_;

  std::int64_t absorbed_ = 0;
  PlayedGame first_of_pair_;
};

}  // namespace spar
