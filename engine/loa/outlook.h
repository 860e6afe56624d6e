#pragma once

#include "engine/loa/contact_terms.h"
#include "engine/loa/promise.h"
#include "engine/loa/shape.h"
#include "engine/loa/state.h"

namespace spar::loa {

// A position's evaluation, and what was found on the way that also tells of its moves.
struct Outlook {
  const State* state = nullptr;
  const Shape* own = nullptr;
  const Shape* enemy = nullptr;
  Reach ours;
  Bits defended = 0;  // Of the enemy's pieces.
  int evaluation = 0;

  [[nodiscard]] int score() const { return evaluation; }

  // A move that connects, or else the captures of the enemy's main group in the mover's home.
  void forcing_moves(Moves& moves) const {
    if (const Move move = finish(); move != kPass) {
      moves.push_back(move);
      return;
    }
    const Bits victims = ours.squares & enemy->main & own->home();
    if (victims != 0)
      state->for_each_move(ours.targets & victims, [&](Move move) { moves.push_back(move); });
  }

  [[nodiscard]] Promise promise() const { return {*own, *enemy, defended, finish()}; }

 private:
  [[nodiscard]] Move finish() const { return finish_of(*state, *own, ours, enemy->pieces); }
};

}  // namespace spar::loa
