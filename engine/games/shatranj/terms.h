#pragma once

#include <array>

#include "engine/games/shatranj/rules.h"
#include "engine/search/threat_terms.h"

namespace spar::shatranj {

// Blocks of weights are indexed by Kind.
enum Weight : std::uint8_t {
  kMaterial = kThreatWeightCount,
  kPresent = kMaterial + int{kKing},
  kAdvance = kPresent + int{kKing},
  kRookMobility = kAdvance + int{kKing},
  kKnightMobility,
  kCentral,
  kNearlyBare,
  kWeightCount,
};

inline constexpr auto kOwnWeightInfo = std::to_array<WeightInfo>({
    {"pawn", "pawns", 100},
    {"rook", "rooks", 500},
    {"knight", "knights", 300},
    {"alfil", "alfils", 125},
    {"fers", "ferses", 175},
    {"has_pawn", "1 if there is a pawn, so that its face is no lost turn"},
    {"has_rook", "the same for a rook"},
    {"has_knight", "the same for a knight"},
    {"has_alfil", "the same for an alfil"},
    {"has_fers", "the same for a fers"},
    {"pawn_advance", "ranks that pawns have advanced"},
    {"rook_advance", "the same for rooks"},
    {"knight_advance", "the same for knights"},
    {"alfil_advance", "the same for alfils"},
    {"fers_advance", "the same for ferses"},
    {"mobility_rook", "squares that rooks attack, other than own ones"},
    {"mobility_knight", "the same for knights"},
    {"central", "pieces at least two squares from every edge"},
    {"nearly_bare", "12 / the number of pieces"},
});
inline constexpr auto kWeightInfo = joined(kThreatWeightInfo, kOwnWeightInfo);

static_assert(kWeightInfo.size() == kWeightCount);

// In pawns, for sorting moves and sizing threats.
inline constexpr std::array<int, kKinds> kPieceValue = {1, 5, 3, 1, 2, 20};

class Terms {
 public:
  template <class Add>
  static void terms(const State& state, Add& add) {
    std::array<SideAttacks<kKinds>, 2> forces;
    for (const Side side : {kFirst, kSecond}) {
      forces[side] = side_terms(state, side, SideTerms{&add, side == state.mover ? 1 : -1});
    }
    threat_terms(
        forces, state.mover, 8, [&](int square) { return kPieceValue[state.kind_at(square)]; },
        add);
  }

  static bool is_forced(const State& /*state*/) { return false; }

  // All captures: a recapture needs its face, so even a defended pawn may be worth taking.
  static void forcing_moves(const State& state, Moves& moves) {
    state.append_moves(state.sides[other(state.mover)], moves);
  }

  static int move_score(const State& state, Lift move) {
    return has(state.sides[other(state.mover)], move.to)
               ? 8192 + (256 * kPieceValue[state.kind_at(move.to)])
               : 0;
  }

 private:
  template <class Add>
  static SideAttacks<kKinds> side_terms(const State& state, Side side, const Add& add) {
    const Bits own = state.sides[side];
    SideAttacks<kKinds> force{.pieces = own, .king = state.king(side)};
    force.attacks[kPawn] = pawn_attacks(side, own & state.kinds[kPawn]);
    force.attacks[kKing] = neighbours(force.king);
#pragma GCC unroll 5
    for (const Kind kind : {kPawn, kRook, kKnight, kAlfil, kFers}) {
      const Bits pieces = own & state.kinds[kind];
      add(kMaterial + int{kind}, count(pieces));
      add(kPresent + int{kind}, pieces != 0 ? 1 : 0);
      add(kAdvance + int{kind}, ranks_advanced(side, pieces));
      for (const int from : SquaresOf(kind == kPawn ? 0 : pieces)) {
        const Bits reach = attacks_of(kind, side, from, state.occupied());
        force.attacks[kind] |= reach;
        if (kind <= kKnight)
          add(kind == kRook ? kRookMobility : kKnightMobility, count(reach & ~own));
      }
    }
    add(kCentral, count(own & kCentre));
    add(kNearlyBare, 12 / std::max(count(own), 1));
    return force;
  }
};

using Evaluator = LinearEvaluator<Terms>;

}  // namespace spar::shatranj
