#pragma once

#include <array>

#include "engine/game/result.h"
#include "spar/v1/batch.pb.h"

namespace spar {

// Ends games whose outcome both players agree on. It never takes one player's word alone, which
// would punish an engine for honest or large scores. A rule with no `moves` is off.
class Adjudicator {
 public:
  Adjudicator(v1::Adjudication resign, v1::Adjudication draw)
      : resign_(std::move(resign)), draw_(std::move(draw)) {}

  void hear(Side mover, int score);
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
