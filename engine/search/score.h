// Scores are for the player to move. A forced win in n plies is kWin - n; anything within
// kMaxEvaluation is an evaluation, on the scale of kScorePerLogit.
#pragma once

#include <limits>

namespace spar {

inline constexpr int kWin = 32'000;
inline constexpr int kInfinity = kWin + 1;
inline constexpr int kMaxEvaluation = 30'000;

// Stands in for the score of a move whose engine reported none.
inline constexpr int kNoScore = kWin + 2;

// From `least` up to but not including `bound`.
struct ScoreRange {
  int least = std::numeric_limits<int>::min();
  int bound = std::numeric_limits<int>::max();

  [[nodiscard]] constexpr bool contains(int score) const { return least <= score && score < bound; }
};

constexpr bool is_loss(int score) { return score < -kMaxEvaluation; }
constexpr bool is_decisive(int score) { return is_loss(score) || is_loss(-score); }

// The same score, as seen from `plies` earlier in the line.
constexpr int seen_from_before(int score, int plies) {
  if (!is_decisive(score)) return score;
  return score > 0 ? score - plies : score + plies;
}

}  // namespace spar
