// The terms about attacks that the games with a king share. A threat counts once for each face of
// the die under which it could be carried out, so its weight prices the chance of that.
#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/attacks.h"
#include "engine/rules/weights.h"
#include "engine/search/side_terms.h"

namespace spar {

// A game's weights begin with these. What the mover threatens is worth far more than what the
// opponent does, so each has weights of its own.
enum ThreatWeight : std::uint8_t {
  kThreatKing,
  kThreatLoose,
  kThreatGuarded,
  kThreatZone,
  kWaiterThreats,
  kKingShelter = 2 * kWaiterThreats,
  kKingAdvance,
  kTempo,
  kThreatWeightCount,
};

inline constexpr auto kThreatWeightInfo = std::to_array<WeightInfo>({
    {"mover_threat_king", "faces under which the mover attacks the king"},
    {"mover_threat_loose", "worth of undefended pieces that the mover attacks, times those faces"},
    {"mover_threat_guarded", "the same for defended pieces"},
    {"mover_threat_zone", "squares next to the enemy king that the mover attacks"},
    {"waiter_threat_king", "the same four for the opponent, negated: king"},
    {"waiter_threat_loose", "undefended pieces"},
    {"waiter_threat_guarded", "defended pieces"},
    {"waiter_threat_zone", "squares next to the king"},
    {"king_shelter", "own pieces next to the king"},
    {"king_advance", "ranks that the king has advanced"},
    {"tempo", "1: having the move"},
});

struct SideAttacks {
  Bits pieces = 0;
  Bits king = 0;
  Bits all = 0;  // The squares that they attack, under any face.
};

// `worth(square)` is the rough value in pawns of what stands there, and `faces(square)` the number
// of faces under which `own` attacks it.
template <class Add>
void threat_terms(Side side, const SideAttacks& own, const SideAttacks& enemy, int board_size,
                  const auto& worth, const auto& faces, const Add& add) {
  if ((own.all & enemy.king) != 0)
    add.apart(kThreatKing, faces(std::countr_zero(enemy.king)), kWaiterThreats);
  add.apart(kThreatZone, count(own.all & neighbours(enemy.king)), kWaiterThreats);
  for (const int square : SquaresOf(own.all & enemy.pieces & ~enemy.king)) {
    add.apart(has(enemy.all, square) ? kThreatGuarded : kThreatLoose, worth(square) * faces(square),
              kWaiterThreats);
  }
  add(kKingShelter, count(neighbours(own.king) & own.pieces));
  add(kKingAdvance, rank_for(side, std::countr_zero(own.king), board_size));
  if (Add::kIsMover) add(kTempo, 1);
}

}  // namespace spar
