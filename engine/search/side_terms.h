// A game writes its terms once, for either side.
#pragma once

#include <array>

#include "engine/rules/result.h"
#include "engine/rules/squares.h"

namespace spar {

// Sets of attacked squares, as Findings of a LinearEvaluator.
struct Attacked {
  Bits by_mover = 0;
  Bits by_enemy = 0;
  Bits by_enemy_pawns = 0;
};

// Adds one side's terms: for the mover as they are, and for the opponent negated.
template <class Add, bool kMoves>
struct SideTerms {
  static constexpr bool kIsMover = kMoves;

  Add* add;

  void operator()(int weight, int term) const { (*add)(weight, kIsMover ? term : -term); }
  // For a term with two weights: the mover's, and `apart` later the opponent's.
  void apart(int weight, int term, int apart = 1) const {
    (*this)(weight + (kIsMover ? 0 : apart), term);
  }
};

// Calls `visit(side, add)` for the mover and then its opponent, with their SideTerms. Each call is
// compiled apart, so that the sign costs nothing.
template <class Add, class Visit>
void for_both_sides(Side mover, Add& add, const Visit& visit) {
  visit(mover, SideTerms<Add, true>{&add});
  visit(other(mover), SideTerms<Add, false>{&add});
}

// The same in two passes, for terms that need what both sides attack. `muster(side, add)` finds
// that for one side, and then `weigh(side, own, enemy, add)` is given both. Returns them, the
// mover's first.
template <class Add, class Muster, class Weigh>
auto in_two_passes(Side mover, Add& add, const Muster& muster, const Weigh& weigh) {
  const SideTerms<Add, true> for_mover{&add};
  const SideTerms<Add, false> for_waiter{&add};
  const std::array forces = {muster(mover, for_mover), muster(other(mover), for_waiter)};
  weigh(mover, forces[0], forces[1], for_mover);
  weigh(other(mover), forces[1], forces[0], for_waiter);
  return forces;
}

}  // namespace spar
