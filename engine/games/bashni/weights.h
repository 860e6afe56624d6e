#pragma once

#include <cstdint>
#include <span>

#include "engine/rules/weights.h"

namespace spar::bashni {

// Towers are classed by their guards and by their prisoners: none, one, two, or more.
inline constexpr int kClasses = 4;

// weights.cpp says what each counts.
enum Weight : std::uint8_t {
  kMan,
  kKing,
  kFirstGuard,
  kSecondGuard,
  kFurtherGuards,
  kGuardKings,
  kKingGuards,
  kPrisoners,
  kPrisonerKings,
  kCaptives,
  kThinLids,
  kFreeable,
  kAdvance,
  kGuardedAdvance,
  kThinLidAdvance,
  kHomeRank,
  kCentral,
  kOnEdge,
  kMobility,
  kMobilityKing,
  kStuckArrows,
  kMoverVictims,
  kWaiterVictims,
  kTempo,
  kScarcity,
  kBacked,
  kExposed,
  kExposedLids,
  kLidsOnEdge,
  kStrongAdvance,
  kSafeSteps,
  kRunners,
  kLidVictims = kRunners + 2,
  kNoSafeStep = kLidVictims + 2,
  kTowerClass = kNoSafeStep + 2,
  kManTable = kTowerClass + (2 * kClasses * kClasses),
  kGuardedTable = kManTable + 32,
  kWeightCount = kGuardedTable + 32,
};

std::span<const WeightInfo> weight_info();

}  // namespace spar::bashni
