#pragma once

#include "engine/games/bashni/state.h"

namespace spar::bashni {

// Throws InputError if they do not fit the list.
void append_captures(const State& state, Moves& moves);

// Those of any face, without the pass.
inline void append_moves(const State& state, Moves& moves) {
  if (state.victims != 0) {
    append_captures(state, moves);
    return;
  }
  const Bits own = state.sides[state.mover];
  const Bits empty = ~state.occupied();
  for (const int from : SquaresOf(own & (state.kings | pawn_attacks(other(state.mover), empty)))) {
    const Bits targets = has(state.kings, from) ? state.king_moves(from)
                                                : pawn_attacks(state.mover, bit(from)) & empty;
    moves.append(targets, [&](int to) { return Move::between(from, to); });
  }
}

// Without a die.
inline int count_moves(const State& state) {
  if (state.victims != 0) {
    Moves captures;
    append_captures(state, captures);
    return captures.size();
  }
  const Bits own = state.sides[state.mover];
  const Bits forward = ahead(state.mover, own & ~state.kings);
  int moves = count(east(forward) & ~state.occupied()) + count(west(forward) & ~state.occupied());
  for (const int king : SquaresOf(own & state.kings)) moves += count(state.king_moves(king));
  return moves;
}

}  // namespace spar::bashni
