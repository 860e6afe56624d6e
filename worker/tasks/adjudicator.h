#pragma once

#include <array>

#include "engine/rules/result.h"
#include "spar/v1/batch.pb.h"

namespace spar {

// Ends games whose outcome both players agree on. One player's score is never enough, since that
// would penalise an engine for honest or large scores. A rule with no `moves` is off.
class Adjudicator {
 public:
  Adjudicator(v1::Adjudication resign, v1::Adjudication draw)
      : resign_(std::move(resign)), draw_(std::move(draw)) {}

  void add_score(Side mover, int score);
  // Unfinished unless a rule applies to a game of `plies`.
  [[nodiscard]] Ending verdict(int plies) const;

 private:
  v1::Adjudication resign_;
  v1::Adjudication draw_;
  // For how many plies in a row the scores have had each side winning, and neither.
  std::array<int, 2> winning_{};
  int level_ = 0;
};

}  // namespace spar
