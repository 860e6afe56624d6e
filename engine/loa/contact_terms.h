// The terms that depend on both sides.
#pragma once

#include "engine/game/squares.h"
#include "engine/loa/state.h"
#include "engine/loa/weights.h"

namespace spar::loa {

// How `wall` shuts in the `enemy` pieces on the edge. A corner has no square straight ahead.
struct Walls {
  int front = 0;
  int diagonal = 0;
  int both = 0;

  constexpr Walls(Bits wall, Bits enemy) {
    // The wall, moved outward onto the edge squares that it stands in front of.
    const Bits inner = wall & ~(kFileA | kFileH | kRank1 | kRank8);
    const Bits on_ranks = (south(inner) & kRank1) | (north(inner) & kRank8);
    const Bits on_files = (west(inner) & kFileA) | (east(inner) & kFileH);
    const Bits ahead = enemy & (on_ranks | on_files);
    const Bits from_left = east(on_ranks) | north(on_files);
    const Bits from_right = west(on_ranks) | south(on_files);
    front = count(ahead);
    both = count(ahead & (from_left | from_right));
    // Counted so that a corner, which both of its edges claim, has one diagonal.
    constexpr Bits kCorners = (kFileA | kFileH) & (kRank1 | kRank8);
    diagonal =
        count(enemy & (from_left | from_right)) + count(enemy & from_left & from_right & ~kCorners);
  }
};

template <class Add>
void contact_terms(const State& state, int mover_strays, int waiter_strays, Add& add) {
  const auto lead = [&](Mobility::Kind kind) {
    return state.mobility.of(state.mover, kind) - state.mobility.of(other(state.mover), kind);
  };
  add(kMobility, lead(Mobility::kAll));
  add(kMobilityCaptures, lead(Mobility::kCaptures));
  add(kMobilityToEdge, lead(Mobility::kToEdge));
  add(kMobilityAlongEdge, lead(Mobility::kAlongEdge));

  const Walls own(state.own(), state.enemy());
  const Walls enemy(state.enemy(), state.own());
  add(kWallFront, own.front - enemy.front);
  add(kWallDiagonal, own.diagonal - enemy.diagonal);
  add(kWallDouble, own.both - enemy.both);

  add(kTempo, 1);
  add(kMoverCaptures, state.mobility.of(state.mover, Mobility::kCaptures));
  for (int i = 0; i < kFewStrays; ++i) {
    add(kMoverStrays + i, mover_strays == i + 1 ? 1 : 0);
    add(kWaiterStrays + i, waiter_strays == i + 1 ? -1 : 0);
  }
}

}  // namespace spar::loa
