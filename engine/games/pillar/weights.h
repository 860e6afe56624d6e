#pragma once

#include <cstdint>
#include <span>

#include "engine/games/pillar/state.h"
#include "engine/search/threat_terms.h"

namespace spar::pillar {

// A helgi counts as a queen wherever a block of weights has no place for it.
inline constexpr int kAttackers = int{kQueen} + 1;

// weights.cpp says what each counts. Blocks are indexed by Kind. A covered piece is never a helgi
// or a king.
enum Weight : std::uint8_t {
  kTop = kThreatWeightCount,
  kGuard = kTop + int{kKing},
  kCaptive = kGuard + int{kHelgi},
  kPrisoner = kCaptive + int{kHelgi},
  kFreeable = kPrisoner + int{kHelgi},
  kMobility,
  kPawnAdvance = kMobility + int{kQueen},
  kPawnOnSeventh,
  kCentral,
  kKingOnTower,
  kPawnLinks,
  kCarriedAdvance,
  kUnderLid,
  kOnTower = kUnderLid + kAttackers,
  kNearKing = kOnTower + kAttackers,
  // The rest of these have the mover's weight, and then the opponent's.
  kPawnThreats = kNearKing + kAttackers,
  kMinorThreats = kPawnThreats + 2,
  kKingEscapes = kMinorThreats + 2,
  kZoneUnguarded = kKingEscapes + 2,
  kSafeChecks = kZoneUnguarded + 2,
  kOtherChecks = kSafeChecks + (2 * (kAttackers - 1)),
  // Those of the kinds from the pawn to the queen, and then the king's.
  kTables = kOtherChecks + (2 * kAttackers),
};

constexpr int table_size(int board_size) { return board_size * board_size / 2; }

std::span<const WeightInfo> weight_info(int board_size);

}  // namespace spar::pillar
