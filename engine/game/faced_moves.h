#pragma once

#include "engine/game/die.h"

namespace spar {

// Derives the moves under one face for a Rules class that defines all_moves and faces_of, as in
// DiceRules. `Derived` is that class.
template <class Derived>
class FacedMoves {
 public:
  template <class State, class Moves>
  static void legal_moves(const State& state, int face, Moves& moves) {
    Derived::all_moves(state, moves);
    moves.keep_if(
        [&](auto move) { return (Derived::faces_of(state, move) & face_bit(face)) != 0; });
    if (moves.empty()) moves.push_back({});
  }

  template <class State>
  static int count_moves(const State& state, int face) {
    typename Derived::Moves moves;
    legal_moves(state, face, moves);
    return moves.size();
  }

 private:
  friend Derived;
  FacedMoves() = default;
};

}  // namespace spar
