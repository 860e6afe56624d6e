#pragma once

#include <any>
#include <cstdint>
#include <deque>
#include <vector>

#include "coordinator/model/opening_key.h"
#include "coordinator/runs/match/pairing.h"

namespace spar {

// Several takes of a patch, each in an SPRT against the last player. The next pair goes to the take
// with the highest LLR, and the first to pass ends the run. Alpha is shared out among the takes.
//
// A pair's take is chosen a window of pairs before it is played, so that a fleet has work, and the
// choice does not depend on which games happen to be back.
class TakesRun final : public Run {
 public:
  explicit TakesRun(const Config& config);

  [[nodiscard]] std::int64_t horizon() const override;
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;
  void absorb(const PlayedGame& game) override;
  [[nodiscard]] bool finished() const override;
  [[nodiscard]] Progress progress() const override;
  [[nodiscard]] Json estimates() const override;
  [[nodiscard]] std::any results() const override { return results_of(players_, takes_); }

 private:
  struct PlannedPair {
    std::size_t take = 0;
    std::int64_t number = 0;  // Among the pairs of that take.
  };

  void fill_window();

  std::vector<SharedPlayer> players_;
  MatchSettings settings_;
  OpeningSource openings_;
  OpeningKey opening_key_;
  std::vector<Pairing> takes_;
  std::int64_t most_games_;

  std::vector<std::int64_t> planned_;  // The pairs of each take, with those in the window.
  std::deque<PlannedPair> window_;
  std::int64_t absorbed_ = 0;
  PlayedGame first_of_pair_;
};

// As many pairs as cost next to nothing in a test of that length.
std::int64_t usual_takes_window(const Sprt& sprt);

}  // namespace spar
