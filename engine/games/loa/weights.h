// The terms of the evaluation. Many go back to MIA, as described in Mark Winands' 2004 thesis.
// Unless it says otherwise, a term is the mover's count less the opponent's.
// The evaluation is tapered, since what matters changes as a side gathers its pieces. Half the
// terms have a second weight, NAME_late, for the count times that side's own phase.
#pragma once

#include <cstdint>
#include <span>

#include "engine/rules/weights.h"

namespace spar::loa {

inline constexpr int kSquareClasses = 10;

enum Term : std::uint8_t {
  kPieces,
  kLosses,
  kRadius,
  kCentral,
  kDiagonalLinks,
  kPerimeter,
  kGroups,
  kUnity,
  kMobility,
  kMobilityPerPiece,
  kReach,
  kCapturesCentral,
  kCapturesAway,
  kCapturesAtHome,
  kCapturesUndefended,
  kIntruders,
  kIntruderOnCentre,
  kGuardsPerStray,
  kGuardsFarOut,
  kWallFront,
  kWallDiagonal,
  kNearness,
  kBridge,
  kPhasedTerms,

  kConcentration = kPhasedTerms,
  kCentreOffset,
  kOutsiders,
  kQuads,
  kEdgeStrays,
  kSquare,
  kReachPerPiece = kSquare + kSquareClasses,
  kBridgesHeld,
  kLastGaps,
  kCapturesOnEdge,
  kTempo,
  kMoverNearness,
  kMoverLosses,
  kMoverReach,
  kThreat,
  kTerms,
};

// The weights are those of the terms, then the late ones of the phased terms, and the network's.
constexpr int late_weight(int term) { return kTerms + term; }
inline constexpr int kNetworkWeight = late_weight(kPhasedTerms);

// At this weight, the network's correction counts once.
inline constexpr int kNetworkUnit = 64;

// A phase is counted in parts of this many.
inline constexpr int kPhaseUnit = 16;

std::span<const WeightInfo> weight_info();

}  // namespace spar::loa
