#pragma once

#include <cstdint>
#include <span>

#include "engine/games/shatranj/rules.h"
#include "engine/search/threat_terms.h"

namespace spar::shatranj {

// weights.cpp says what each counts. Blocks are indexed by Kind.
enum Weight : std::uint8_t {
  kMaterial = kThreatWeightCount,
  kPresent = kMaterial + int{kKing},
  kAdvance = kPresent + int{kKing},
  kRookMobility = kAdvance + int{kKing},
  kKnightMobility,
  kCentral,
  kNearlyBare,
  kNearKing,
  kChecks = kNearKing + int{kKinds},
  kKingAttacked = kChecks + (2 * int{kKinds}),
  kCapturingFaces = kKingAttacked + 2,
  kTables = kCapturingFaces + 2,
  kWeightCount = kTables + (32 * int{kKinds}),
};

std::span<const WeightInfo> weight_info();

}  // namespace spar::shatranj
