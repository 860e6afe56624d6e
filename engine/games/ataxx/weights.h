#pragma once

#include <cstdint>
#include <span>

#include "engine/rules/weights.h"

namespace spar::ataxx {

// A hole has at least two, four or six stones around it.
inline constexpr int kHoleSizes = 3;

// weights.cpp says what each counts.
enum Weight : std::uint8_t {
  kStones,
  kLateStones,
  kCorners,
  kEdges,
  kSafe,
  kExposedToSingle,
  kExposedToJump,
  kContacts,
  kSingles,
  kTerritory,
  kTempo,
  kMoverGain,
  kWaiterGain,
  kDiagonalContacts,
  kQuads,
  kPerimeter,
  kEarlyStones,
  kSafeSingles,
  kNoSingle,
  kSingleHoles = kNoSingle + 2,
  kJumpHoles = kSingleHoles + (2 * kHoleSizes),
  kSingleGain = kJumpHoles + (2 * kHoleSizes),
  kWeightCount = kSingleGain + 2,
};

std::span<const WeightInfo> weight_info();

}  // namespace spar::ataxx
