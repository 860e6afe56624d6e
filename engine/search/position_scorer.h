#pragma once

#include <memory>

#include "engine/rules/game.h"

namespace spar {

// The game under `rules`, and the usual ones where it names none, but with max_plies lifted.
std::unique_ptr<Game> make_uncapped_game(const GameInfo& info, RuleValues rules);

// Scores openings by search. It sees no draw by max_plies, which would make all of them look even.
// Its tables last between calls, so a score depends on those that were asked for before.
class PositionScorer {
 public:
  PositionScorer(const GameInfo& info, const RuleValues& rules, const Weights& weights,
                 const Limit& limit);

  // For the side to move, before its roll. `board` may be under any max_plies.
  [[nodiscard]] int score(const Board& board);

 private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace spar
