#include "engine/games/pillar/state.h"

#include <cstdlib>

namespace spar::pillar {

void State::shift(int from, int count, int to) {
  if (has(occupied(), to) && at(to).promotion() != kPawn) towers.set_top(to, at(to).as(kPawn).code);
  if (count == towers.height(from)) unmoved &= ~bit(from);
  towers.move_onto(from, count, to);
  refresh(from);
  refresh(to);
}

State State::after(Lift move) const {
  State next = *this;
  next.mover = other(mover);
  next.en_passant = 0;
  if (move.count == 0) return next;

  const Kind kind = at(move.from).kind();
  const int middle = (move.from + move.to) / 2;
  if (kind == kPawn && has(en_passant, move.to)) {
    next.shift(square_at(file_of(move.to), rank_of(move.from)), 1, move.to);
  }
  next.shift(move.from, move.count, move.to);
  if (kind == kKing) {
    next.unmoved &= ~variant.home_rank(mover);
    if (std::abs(move.to - move.from) == 2) {
      next.shift(square_at(move.to > move.from ? 7 : 0, rank_of(move.from)), 1, middle);
    }
  }
  if (kind == kPawn && std::abs(move.to - move.from) == 16) next.offer_en_passant(bit(middle));
  return next;
}

// An en passant right that cannot be used must not make two positions differ.
void State::offer_en_passant(Bits passed) {
  en_passant = passed;
  for (const int from : SquaresOf(pawn_attacks(other(mover), passed) & own() & kinds[kPawn])) {
    for (int count = 1; count <= towers.height(from); ++count) {
      if (!after(Lift::of(from, std::countr_zero(passed), count)).in_check(mover)) return;
    }
  }
  en_passant = 0;
}

}  // namespace spar::pillar
