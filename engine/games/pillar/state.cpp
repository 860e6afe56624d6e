#include "engine/games/pillar/state.h"

namespace spar::pillar {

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
