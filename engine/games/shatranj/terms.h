#pragma once

#include <array>

#include "engine/games/shatranj/rules.h"
#include "engine/games/shatranj/weights.h"
#include "engine/search/linear_evaluator.h"
#include "engine/search/threat_terms.h"

namespace spar::shatranj {

// In pawns, for sorting moves and sizing threats.
inline constexpr std::array<int, kKinds> kPieceValue = {1, 5, 3, 1, 2, 20};

class Terms {
 public:
  struct Findings {
    Bits victims;
  };

  template <class Add>
  static Findings terms(const State& state, Add& add_for_mover) {
    const auto worth = [&](int square) { return kPieceValue[state.kind_at(square)]; };
    const auto forces = in_two_passes(
        state.mover, add_for_mover,
        [&](Side side, const auto& add) { return side_terms(state, side, add); },
        [&](Side side, const Force& own, const Force& enemy, const auto& add) {
          threat_terms(
              side, own, enemy, 8, worth, [&](int square) { return own.faces_attacking(square); },
              add);
          if (enemy.king != 0) attack_terms(state, side, own, enemy, add);
        });
    return {forces[0].all & forces[1].pieces};
  }

  // All captures: a recapture needs its face, so even a defended pawn may be worth taking.
  static void forcing_moves(const State& state, Findings found, Moves& moves) {
    if (found.victims != 0) state.append_moves(found.victims, moves);
  }

  static int move_score(const State& state, Findings found, Lift move) {
    return has(found.victims, move.to) ? 8192 + (256 * kPieceValue[state.kind_at(move.to)]) : 0;
  }

 private:
  struct Force : SideAttacks {
    std::array<Bits, kKinds> attacks{};

    [[nodiscard]] int faces_attacking(int square) const {
      Bits faces = 0;
      for (const Bits under_face : attacks) faces += (under_face >> square) & 1;
      return static_cast<int>(faces);
    }
  };

  template <class Add>
  static void attack_terms(const State& state, Side side, const Force& own, const Force& enemy,
                           const Add& add) {
    const int king = std::countr_zero(enemy.king);
    add.apart(kKingAttacked, count(own.all & enemy.king));
#pragma GCC unroll 6
    for (const Kind kind : {kPawn, kRook, kKnight, kAlfil, kFers, kKing}) {
      const Bits pieces = own.pieces & state.kinds[kind];
      Bits targets = own.attacks[kind] & ~own.pieces;
      if (kind == kPawn)
        targets = (targets & enemy.pieces) | (ahead(side, pieces) & ~state.occupied());
      add.apart(kCapturingFaces, (own.attacks[kind] & enemy.pieces) != 0 ? 1 : 0);
      add(kNearKing + int{kind},
          count(pieces & kWithin[king][2]) + count(pieces & kWithin[king][3]));
      add.apart(kChecks + (2 * kind),
                (targets & attacks_of(kind, other(side), king, state.occupied())) != 0 ? 1 : 0);
    }
  }

  template <class Add>
  static Force side_terms(const State& state, Side side, const Add& add) {
    const Bits own = state.sides[side];
    Force force{{.pieces = own, .king = state.king(side)}};
    force.attacks[kPawn] = pawn_attacks(side, own & state.kinds[kPawn]);
    force.attacks[kKing] = neighbours(force.king);
#pragma GCC unroll 5
    for (const Kind kind : {kPawn, kRook, kKnight, kAlfil, kFers}) {
      const Bits pieces = own & state.kinds[kind];
      add(kMaterial + int{kind}, count(pieces));
      add(kPresent + int{kind}, pieces != 0 ? 1 : 0);
      add(kAdvance + int{kind}, ranks_advanced(side, pieces));
      for (const int from : SquaresOf(pieces)) {
        add(kTables + (32 * kind) + folded_square(side, from), 1);
        if (kind == kPawn) continue;
        const Bits reach = attacks_of(kind, side, from, state.occupied());
        force.attacks[kind] |= reach;
        if (kind <= kKnight)
          add(kind == kRook ? kRookMobility : kKnightMobility, count(reach & ~own));
      }
    }
    for (const Bits under_face : force.attacks) force.all |= under_face;
    if (force.king != 0)
      add(kTables + (32 * kKing) + folded_square(side, std::countr_zero(force.king)), 1);
    add(kCentral, count(own & kCentre));
    add(kNearlyBare, 12 / std::max(count(own), 1));
    return force;
  }
};

using Evaluator = LinearEvaluator<Terms>;

}  // namespace spar::shatranj
