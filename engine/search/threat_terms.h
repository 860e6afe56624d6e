// The terms about attacks that the games with a king share. A threat counts once for each face of
// the die under which it could be carried out, so its weight prices the chance of that.
#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/attacks.h"
#include "engine/search/evaluator.h"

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

// One side's pieces, and the squares that it attacks under each face.
template <std::size_t kFaces>
struct SideAttacks {
  Bits pieces = 0;
  Bits king = 0;
  std::array<Bits, kFaces> attacks{};
  Bits all = 0;  // Under any face.

  [[nodiscard]] int faces_attacking(Bits square) const {
    int faces = 0;
    for (const Bits under_face : attacks) faces += (under_face & square) != 0 ? 1 : 0;
    return faces;
  }
};

// `worth(square)` is the rough value in pawns of what stands there.
template <std::size_t kFaces, class Worth, class Add>
void threat_terms(Side side, const SideAttacks<kFaces>& own, const SideAttacks<kFaces>& enemy,
                  int board_size, const Worth& worth, const Add& add) {
  add.apart(kThreatKing, own.faces_attacking(enemy.king), kWaiterThreats);
  add.apart(kThreatZone, count(own.all & neighbours(enemy.king)), kWaiterThreats);
  for (const int square : SquaresOf(own.all & enemy.pieces & ~enemy.king)) {
    add.apart(has(enemy.all, square) ? kThreatGuarded : kThreatLoose,
              worth(square) * own.faces_attacking(bit(square)), kWaiterThreats);
  }
  add(kKingShelter, count(neighbours(own.king) & own.pieces));
  add(kKingAdvance, rank_for(side, std::countr_zero(own.king), board_size));
  if (Add::kIsMover) add(kTempo, 1);
}

}  // namespace spar
