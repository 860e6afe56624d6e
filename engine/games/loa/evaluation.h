#pragma once

#include "engine/games/loa/contact_terms.h"
#include "engine/games/loa/move_scorer.h"
#include "engine/games/loa/shape.h"
#include "engine/games/loa/state.h"

namespace spar::loa {

// A position's evaluation, with the by-products that help to order and select its moves.
struct Evaluation {
  const State* state = nullptr;
  const Shape* own = nullptr;
  const Shape* enemy = nullptr;
  Reach ours;
  Bits defended = 0;  // Of the enemy's pieces.
  int value = 0;

  [[nodiscard]] int score() const { return value; }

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

  [[nodiscard]] MoveScorer move_scorer() const { return {*own, *enemy, defended, finish()}; }

 private:
  [[nodiscard]] Move finish() const { return winning_move(*state, *own, ours, enemy->pieces); }
};

}  // namespace spar::loa
