#pragma once

#include <algorithm>
#include <array>

#include "engine/games/pillar/rules.h"
#include "engine/games/pillar/weights.h"
#include "engine/search/threat_terms.h"

namespace spar::pillar {

// In pawns, for sorting moves and sizing threats.
inline constexpr std::array<int, kKinds> kPieceValue = {1, 3, 3, 5, 9, 12, 20};

class Terms {
 public:
  // Sets of attacked squares.
  struct Findings {
    Bits by_mover;
    Bits by_enemy;
    Bits by_enemy_pawns;
  };

  template <class Add>
  static Findings terms(const State& state, Add& add_for_mover) {
    std::array<Force, 2> forces;  // The mover's first.
    for_both_sides(state.mover, add_for_mover, [&](Side side, const auto& add) {
      forces[add.kIsMover ? 0 : 1] = top_terms(state, side, add);
    });
    const auto worth = [&](int square) { return kPieceValue[state.at(square).kind()]; };
    for_both_sides(state.mover, add_for_mover, [&](Side side, const auto& add) {
      const Force& own = forces[add.kIsMover ? 0 : 1];
      const Force& enemy = forces[add.kIsMover ? 1 : 0];
      threat_terms(side, own, enemy, state.variant.size, worth, add);
      attack_terms(state, side, own, enemy, add);
      tower_terms(state, side, enemy.all, add);
    });
    return {forces[0].all, forces[1].all, forces[1].by_kind[kPawn]};
  }

  static bool is_forced(const State& state) { return state.is_checked; }
  static bool may_pass(const State& state) { return count(state.own() & ~state.kinds[kPawn]) > 2; }

  // Whole towers that cover a top worth as much as their own, or an undefended one.
  static void forcing_moves(const State& state, const Findings& found, Moves& moves) {
    const Bits victims = found.by_mover & state.enemy() & state.coverable();
    if (victims == 0) return;
    const MoveGenerator lifts(state);
    for (const int to : SquaresOf(victims)) {
      const int gain =
          has(found.by_enemy, to) ? kPieceValue[state.at(to).kind()] : kPieceValue[kKing];
      for (const int from : SquaresOf(state.attackers(to, state.mover, state.occupied()))) {
        const int height = state.towers.height(from);
        if (gain >= kPieceValue[state.at(from).kind()] &&
            has(lifts.legal(from, height, bit(to)), to))
          moves.push_back(Lift::of(from, to, height));
      }
    }
    moves.sort_by([&](Lift move) { return move_score(state, found, move); });
  }

  // What the move covers, less what it puts at risk or sets free.
  static int move_score(const State& state, const Findings& found, Lift move) {
    if (move.count == 0) return 0;
    const int own = kPieceValue[state.at(move.from).kind()];
    const int gain = has(state.enemy(), move.to) ? kPieceValue[state.at(move.to).kind()] : 0;
    const auto risk = [&](int square) {
      return (has(found.by_enemy, square) ? 96 * own : 0) +
             (has(found.by_enemy_pawns, square) ? 192 * (own - 1) : 0);
    };
    int merit = risk(move.from) - risk(move.to);
    if (gain > 0)
      merit += (gain >= own || !has(found.by_enemy, move.to) ? 24'000 : 2048) + (512 * gain);
    if (move.count < state.towers.height(move.from)) {
      const Piece left = state.at(move.from, move.count);
      if (left.side() != state.mover) merit -= 4096 + (512 * kPieceValue[left.kind()]);
    }
    return merit;
  }

 private:
  struct Force : SideAttacks<6> {
    std::array<Bits, kAttackers> by_kind{};
    Bits without_king = 0;
    int zone_attackers = 0;
  };

  template <class Add>
  static Force top_terms(const State& state, Side side, const Add& add) {
    const Variant variant = state.variant;
    const Bits own = state.sides[side];
    const Bits pawns = own & state.kinds[kPawn];
    const Bits zone = neighbours(state.king(other(side)));
    const auto add_square = [&](int table, int square) {
      add(kTables + (table * table_size(variant.size)) + folded_square(side, square, variant.size),
          1);
    };
    Force force{{.pieces = own, .king = state.king(side)}};
    force.by_kind[kPawn] = pawn_attacks(side, pawns) & variant.board();
#pragma GCC unroll 5
    for (const Kind kind : {kKnight, kBishop, kRook, kQueen, kHelgi}) {
      const int like = std::min(kind, kQueen);
      for (const int from : SquaresOf(own & state.kinds[kind])) {
        const Bits reached = attacks_of(kind, side, from, state.occupied()) & variant.board();
        force.by_kind[like] |= reached;
        force.zone_attackers += (reached & zone) != 0 ? 1 : 0;
        add(kTop + int{kind}, 1);
        add(kMobility + like - int{kKnight}, count(reached & ~own));
        add_square(like - int{kKnight}, from);
      }
    }
    if (force.king != 0) add_square(kAttackers - 1, std::countr_zero(force.king));
    add(kTop, count(pawns));
    add(kPawnAdvance, ranks_advanced(side, pawns, variant.size));
    add(kPawnOnSeventh, count(ahead(side, pawns) & variant.home_rank(other(side))));
    add(kPawnLinks, count(own & force.by_kind[kPawn]));
    add(kCentral, count(own & (variant.size == 8 ? kCentre : 0x0c0c0000)));
    add(kKingOnTower, count(force.king & state.tall));

    // Each face allows one kind more than the one before. Without the die, all are the last.
    for (int face = 0; face < kAttackers; ++face)
      force.attacks[face] = force.without_king |= force.by_kind[face];
    force.attacks.back() = force.all =
        force.without_king | (neighbours(force.king) & variant.board());
    if (variant.size == 6) force.attacks[kBishop] = 0;
    if (!variant.has_die) force.attacks.fill(force.all);
    add(kUndefended, count(own & ~force.all & ~force.king));
    return force;
  }

  template <class Add>
  static void attack_terms(const State& state, Side side, const Force& own, const Force& enemy,
                           const Add& add) {
    const Bits royal = state.kinds[kQueen] | state.kinds[kHelgi];
    add.apart(kPawnThreats, count(own.by_kind[kPawn] & enemy.pieces & ~state.kinds[kPawn]));
    add.apart(kMinorThreats, count((own.by_kind[kKnight] | own.by_kind[kBishop]) & enemy.pieces &
                                   (state.kinds[kRook] | royal)));
    add.apart(kTowerThreats, count(own.all & enemy.pieces & state.tall));
    if (enemy.king == 0) return;

    const int king = std::countr_zero(enemy.king);
    const Bits zone = neighbours(enemy.king) & state.variant.board();
    add.apart(kKingAttacked, count(own.all & enemy.king));
    add.apart(kKingEscapes, std::min(count(zone & ~own.all), 3));
    add.apart(kZoneAttackers, own.zone_attackers * own.zone_attackers);
    add.apart(kZoneUnguarded, count(zone & own.all & ~enemy.without_king));

    const Bits diagonals = bishop_attacks(king, state.occupied());
    const Bits lines = rook_attacks(king, state.occupied());
    const Bits pawn_moves = (ahead(side, own.pieces & state.kinds[kPawn]) & ~enemy.pieces) |
                            (own.by_kind[kPawn] & enemy.pieces);
    const std::array checks = {pawn_attacks(other(side), enemy.king) & pawn_moves,
                               kKnightLeaps[king] & own.by_kind[kKnight],
                               diagonals & own.by_kind[kBishop], lines & own.by_kind[kRook],
                               (diagonals | lines) & own.by_kind[kQueen]};
    const Bits within_two = neighbours(zone);
    const Bits within_three = neighbours(within_two);
#pragma GCC unroll 5
    for (int kind = 0; kind < kAttackers; ++kind) {
      const Bits tops = own.pieces & (kind == kQueen ? royal : state.kinds[kind]);
      add.apart(kSafeChecks + (2 * kind), (checks[kind] & ~enemy.all) != 0 ? 1 : 0);
      add.apart(kOtherChecks + (2 * kind), (checks[kind] & enemy.all) != 0 ? 1 : 0);
      add(kNearKing + kind, count(tops & within_two) + count(tops & within_three));
    }
  }

  // Of the pieces under the side's tops. Those of the enemy count against it.
  template <class Add>
  static void tower_terms(const State& state, Side side, Bits attacked, const Add& add) {
    for (const int square : SquaresOf(state.tall & state.sides[side])) {
      const Kind top = state.at(square).kind();
      const Piece second = state.at(square, 1);
      if (top != kKing) add(kOnTower + int{std::min(top, kQueen)}, 1);
      if (second.side() != side && second.kind() != kKing) add(kUnderLid + int{second.kind()}, -1);
      if (second.side() == side && top != kPawn && top != kKing)
        add(kCarriedAdvance, rank_for(side, square, state.variant.size));
      int own_block = kGuard;
      int held = 0;
      for (int depth = 1, height = state.towers.height(square); depth < height; ++depth) {
        const Piece piece = state.at(square, depth);
        const bool is_own = piece.side() == side;
        add((is_own ? own_block : int{kPrisoner}) + piece.kind(), is_own ? 1 : -1);
        own_block = is_own ? own_block : int{kCaptive};
        held += is_own ? 0 : kPieceValue[piece.kind()];
      }
      add(kFreeable, has(attacked, square) ? -held : 0);
    }
  }
};

using Evaluator = LinearEvaluator<Terms>;

}  // namespace spar::pillar
