// What the network sees of a position: some of the terms, and counts that help only through it. The
// most telling are those of pieces that lie far out and cannot come in.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/games/loa/contact_terms.h"
#include "engine/games/loa/shape.h"
#include "engine/games/loa/state.h"
#include "engine/games/loa/weights.h"

namespace spar::loa {

// No term or input is negative or over 128.
using TermValues = std::array<std::uint8_t, kTerms>;
using ShapeInputs = std::array<std::uint8_t, 16>;
using ContactInputs = std::array<std::uint8_t, 24>;

// Both kinds for the mover, and then for the opponent.
inline constexpr int kInputs = 2 * (sizeof(ShapeInputs) + sizeof(ContactInputs));
using Inputs = std::array<std::uint8_t, kInputs>;

constexpr std::uint8_t tally(Bits set) { return static_cast<std::uint8_t>(count(set)); }

inline ShapeInputs shape_inputs(const Shape& own, const TermValues& terms) {
  const Bits pieces = own.pieces;
  return {terms[kPieces],
          terms[kRadius],
          terms[kCentral],
          terms[kDiagonalLinks],
          terms[kPerimeter],
          terms[kGroups],
          terms[kUnity],
          terms[kCentreOffset],
          terms[kOutsiders],
          terms[kQuads],
          terms[kEdgeStrays],
          tally(pieces & ~kWithin[own.centre][2]),
          static_cast<std::uint8_t>(count(pieces & north(pieces)) + count(pieces & east(pieces))),
          tally(own.main & kCentre),
          tally(own.by_main & own.by_strays),
          tally(own.finishes)};
}

inline ContactInputs contact_inputs(const State& state, const Shape& own, const Reach& ours,
                                    const Shape& enemy, const Reach& theirs,
                                    const TermValues& terms) {
  const Paths paths(state.counts, enemy.pieces);
  const Bits near = kWithin[own.centre][2];
  // The pieces that are neither there nor one move away.
  const Bits not_home =
      own.pieces & ~own.home() & ~paths.sources_of(own.home() & ~own.pieces).any();
  const Bits cannot_near = ~paths.sources_of(near & ~own.pieces).any();
  return {terms[kCapturesAtHome],
          terms[kIntruders],
          terms[kIntruderOnCentre],
          terms[kGuardsPerStray],
          terms[kWallDiagonal],
          terms[kNearness],
          terms[kReachPerPiece],
          terms[kBridgesHeld],
          terms[kLastGaps],
          static_cast<std::uint8_t>(8 * terms[kThreat]),  // It would need more weight than fits.
          tally(not_home),
          tally(not_home & ~near),
          tally(own.pieces & ~near & cannot_near),
          tally(own.strays() & ~ours.joiners & cannot_near),
          tally(ours.defended),
          tally(ours.squares & enemy.isolated),
          tally(ours.squares & enemy.home()),
          tally(ours.squares & enemy.by_strays),
          tally(ours.squares & own.by_main & own.by_strays),
          tally(ours.squares & own.by_main & ~theirs.squares & ~theirs.defended),
          tally(enemy.pieces & own.by_main),
          tally(enemy.pieces & near),
          tally(theirs.squares & own.strays()),
          tally(theirs.squares & own.joints & ~ours.defended)};
}

}  // namespace spar::loa
