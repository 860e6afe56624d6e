#pragma once

#include "engine/rules/opening.h"

namespace spar {

// Keeps random turns sound: each is one of the `among` moves that a shallow search with `weights`
// rates best, and not much worse than the best of them.
struct Guide {
  // Raise this with any change to the turns that it draws. It is part of a run's identity.
  static constexpr int kRevision = 1;

  int among = 0;  // 0 for any legal move.
  Weights weights;
  RuleValues rules;  // Those of the game.
};

// Plays the opening with guided random turns. Throws InputError.
OpenedGame open_game(const Game& game, const Opening& opening, const Guide& guide);

}  // namespace spar
