#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/rules/result.h"

namespace spar {

struct GameOutcome {
  Result result = Result::kDraw;
  int plies = 0;
  int number = 0;  // In its run.
};

// The games that followed one line, from the first player's side.
class Tally {
 public:
  static constexpr std::size_t kMostListed = 50;

  // A unit is what is independent of the rest: a single game, or a pair on one opening.
  // Games come in the order of their numbers.
  void add_unit(std::span<const GameOutcome> unit, bool is_repeat);
  Tally& operator+=(const Tally& other);

  [[nodiscard]] std::int64_t games() const { return by_result_[0] + by_result_[1] + by_result_[2]; }
  [[nodiscard]] std::int64_t games(Result result) const {
    return by_result_[static_cast<std::size_t>(result)];
  }
  [[nodiscard]] std::int64_t distinct_games() const { return distinct_; }

  // The numbers of its first games, up to kMostListed.
  [[nodiscard]] const std::vector<int>& first_games() const { return first_games_; }

  // These need at least one game.
  [[nodiscard]] double score() const;
  [[nodiscard]] double draw_rate() const;
  [[nodiscard]] double mean_plies() const;
  // The variance of score(). The spread is taken with one more win and one more loss, so that a few
  // games that ended alike do not look certain; and repeats do not narrow it.
  [[nodiscard]] double variance() const;

 private:
  [[nodiscard]] double points() const;

  std::array<std::int64_t, 3> by_result_{};
  std::int64_t distinct_ = 0;
  std::int64_t plies_ = 0;
  std::vector<int> first_games_;
  // Sums over units, of points squared, points times games, and games squared.
  std::array<double, 3> moments_{};
};

}  // namespace spar
