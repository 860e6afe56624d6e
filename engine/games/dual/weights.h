#pragma once

#include <cstdint>
#include <span>

#include "engine/games/dual/rules.h"
#include "engine/search/threat_terms.h"

namespace spar::dual {

// weights.cpp says what each counts.
enum Weight : std::uint8_t {
  kTokens = kThreatWeightCount,
  kTowersOf2,
  kBreeders = kTowersOf2 + kTallest - 1,
  kBreedingRoom,
  kMobility,
  kTokenAdvance,
  kTowerAdvance,
  kCentral,
  kSupported,
  kUndefended,
  kNearKing,
  kStrongNearKing,
  kLastRank,
  kKingEscapes,
  kSafeChecks = kKingEscapes + 2,
  kSafeBreeders = kSafeChecks + 2,
  kKingTable = kSafeBreeders + 2,
  kTowerTable = kKingTable + 32,
  kWeightCount = kTowerTable + (32 * (kTallest - 1)),
};

std::span<const WeightInfo> weight_info();

}  // namespace spar::dual
