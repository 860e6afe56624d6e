#pragma once

#include <cstdint>
#include <span>

#include "engine/games/chess/state.h"
#include "engine/rules/weights.h"

namespace spar::chess {

// The kings have a second table, for when the enemy has little left to attack them with.
inline constexpr int kLateKing = kKinds;
inline constexpr int kTables = kLateKing + 1;

// Material by Kind, then the piece-square tables, from White's side. Files e to h mirror a to d.
// The pawns' table lacks the first and last rank.
inline constexpr int kMaterialWeights = kKing;

constexpr int table_weight(int table, Side side, int square) {
  return kMaterialWeights + (32 * table) - (table == kPawn ? 4 : 8) + folded_square(side, square);
}

// weights.cpp says what each counts.
enum Weight : std::uint16_t {
  kTempo = kMaterialWeights + (32 * kTables) - 8,
  kBishopPair,
  kDoubled,
  kIsolated,
  kConnected,
  kBlockedPassers,
  kPasserEnemyKing,
  kPasserOwnKing,
  kOpenFile,
  kHalfOpenFile,
  kShield,
  kKingOnOpenFile,
  kKingDanger,
  kLateMaterial,
  kMobility = kLateMaterial + kMaterialWeights,
  kPassed = kMobility + 4,
  kLatePassed = kPassed + 6,
  kPawnThreats = kLatePassed + 6,
  kMinorThreats = kPawnThreats + 2,
  kHanging = kMinorThreats + 2,
  kWeightCount = kHanging + 2,
};

std::span<const WeightInfo> weight_info();

}  // namespace spar::chess
