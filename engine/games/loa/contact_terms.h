// The terms that depend on both sides.
#pragma once

#include "engine/games/loa/shape.h"
#include "engine/games/loa/state.h"
#include "engine/games/loa/weights.h"
#include "engine/rules/squares.h"

namespace spar::loa {

// What one side could do if it were to move.
struct Reach {
  Rays targets;
  Bits squares = 0;   // All of those.
  Bits defended = 0;  // Its pieces on which another would land.
  Bits joiners = 0;   // Its strays that can move next to the main group.

  static Reach of(const State& state, const Shape& own, Bits enemy) {
    const Paths paths(state.counts, enemy);
    const Rays landings = paths.targets_of(own.pieces);
    const Bits landed = landings.any();
    return {.targets = landings & ~own.pieces,
            .squares = landed & ~own.pieces,
            .defended = landed & own.pieces,
            .joiners = paths.sources_of(own.by_main).any() & own.strays()};
  }
};

// A move that leaves the side in one group, or the pass if it has none.
inline Move winning_move(const State& state, const Shape& own, const Reach& reach, Bits enemy) {
  const Bits lone_movers = (reach.joiners | own.main) & own.isolated;
  if ((reach.squares & (lone_movers != 0 ? own.finishes : own.gaps)) == 0) return kPass;

  const Paths paths(state.counts, enemy);
  const auto connects = [&](int from, int to) {
    return is_connected(own.pieces ^ bit(from) ^ bit(to));
  };
  for (const int from : SquaresOf(lone_movers)) {
    for (const int to : SquaresOf(paths.targets_of(bit(from)).any() & own.finishes))
      if (connects(from, to)) return Move::between(from, to);
  }
  for (const int to : SquaresOf(reach.squares & own.gaps)) {
    for (const int from : SquaresOf(paths.sources_of(bit(to)).any() & own.pieces))
      if (connects(from, to)) return Move::between(from, to);
  }
  return kPass;
}

template <bool kIsMover, class Add>
void contact_terms(const Shape& own, const Reach& reach, const Shape& enemy, Bits defended,
                   Add& add) {
  const int pieces = count(own.pieces);
  const int strays = count(own.strays());
  const int moves = reach.targets.size();
  const int near = count(reach.squares & kWithin[own.centre][2]);
  add(kMobility, moves);
  add(kMobilityPerPiece, divide(8 * moves, pieces));
  add(kReach, near);
  add(kReachPerPiece, divide(8 * count(reach.squares), pieces));

  const Bits captures = reach.squares & enemy.pieces;
  add(kCapturesCentral, count(captures & kCentre));
  add(kCapturesOnEdge, count(captures & kEdge));
  add(kCapturesAway, count(captures & enemy.home()));
  add(kCapturesAtHome, count(captures & own.home()));
  add(kCapturesUndefended, count(captures & enemy.main & ~defended));

  add(kIntruders, count(enemy.pieces & own.home()));
  add(kIntruderOnCentre, has(enemy.pieces, own.centre) ? 1 : 0);
  add(kGuardsPerStray, divide(8 * count(enemy.pieces & own.by_strays), 1 + strays));
  add(kGuardsFarOut, count(enemy.pieces & own.by_far));
  add(kWallFront, count(enemy.pieces & own.walls.front));
  add(kWallDiagonal, count(enemy.pieces & own.walls.left) + count(enemy.pieces & own.walls.right));

  const Bits bridges = own.by_main & own.by_strays;
  const int nearness = divide(128, 1 + (2 * strays) - count(reach.joiners));
  add(kNearness, nearness);
  add(kBridge, (reach.squares & bridges) != 0 ? 1 : 0);
  add(kBridgesHeld, count(enemy.pieces & bridges));
  add(kLastGaps, count(reach.squares & own.gaps));

  if constexpr (kIsMover) {
    add(kTempo, 1);
    add(kMoverNearness, nearness);
    add(kMoverLosses, own.losses());
    add(kMoverReach, near);
  }
}

}  // namespace spar::loa
