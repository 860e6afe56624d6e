#pragma once

#include <algorithm>
#include <array>

#include "engine/games/pillar/rules.h"
#include "engine/games/pillar/weights.h"
#include "engine/search/threat_terms.h"
#include "engine/search/tower_evaluator.h"

namespace spar::pillar {

// In pawns, for sorting moves and sizing threats.
inline constexpr std::array<int, kKinds> kPieceValue = {1, 3, 3, 5, 9, 12, 20};

class Terms {
 public:
  using Findings = Attacked;

  template <class Add>
  static Findings terms(const State& state, Add& add_for_mover) {
    const auto worth = [&](int square) { return kPieceValue[state.at(square).kind()]; };
    const auto forces = in_two_passes(
        state.mover, add_for_mover,
        [&](Side side, const auto& add) { return top_terms(state, side, add); },
        [&](Side side, const Force& own, const Force& enemy, const auto& add) {
          const auto faces = [&](int square) { return own.faces_attacking(square, state.variant); };
          threat_terms(side, own, enemy, state.variant.size, worth, faces, add);
          attack_terms(state, side, own, enemy, add);
          add(kFreeable, -held_in(state, own.pieces & state.tall & enemy.all, side));
        });
    return {forces[0].all, forces[1].all, forces[1].by_kind[kPawn]};
  }

  // Enemy pieces in the tower count against its side.
  static void tower_terms(const State& state, int square, auto& add) {
    const Piece top = state.at(square);
    const Side side = top.side();
    const int kind = top.kind();
    const int rank = rank_for(side, square, state.variant.size);
    const int is_pawn = kind == kPawn ? 1 : 0;
    const int is_king = kind == kKing ? 1 : 0;
    const int like = std::min<int>(kind, kQueen);
    add(kTop + kind, 1 - is_king);
    add(kTables + ((like + is_king) * table_size(state.variant.size)) +
            folded_square(side, square, state.variant.size),
        1);
    add(kPawnAdvance, is_pawn * rank);
    add(kPawnOnSeventh, rank == state.variant.size - 2 ? is_pawn : 0);
    add(kCentral, has(state.variant.size == 8 ? kCentre : 0x0c0c0000, square) ? 1 : 0);
    if (!has(state.tall, square)) return;

    const Piece second = state.at(square, 1);
    const int is_lid = second.side() != side ? 1 : 0;
    add(is_king != 0 ? int{kKingOnTower} : kOnTower + like, 1);
    add(kUnderLid + std::min<int>(second.kind(), kQueen), second.kind() == kKing ? 0 : -is_lid);
    add(kCarriedAdvance, (1 - is_lid) * (1 - is_pawn - is_king) * rank);
    int own_block = kGuard;
    for (const std::uint8_t code : state.towers.under_top(square)) {
      const bool is_own = Piece{code}.side() == side;
      add((is_own ? own_block : int{kPrisoner}) + Piece{code}.kind(), is_own ? 1 : -1);
      own_block = is_own ? own_block : int{kCaptive};
    }
  }

  static bool is_forced(const State& state) { return state.is_checked; }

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
    const auto exposure = [&](int square) {
      return ((found.by_enemy >> square) & 1) + ((found.by_enemy_pawns >> square) & 1);
    };
    const auto& arrival = kArrival[state.at(move.from).kind()];
    const Bits victim = (state.at(move.to).kind() + 1) * ((state.enemy() >> move.to) & 1);
    const int frees = move.count < state.towers.height(move.from) ? 1 : 0;
    return arrival[exposure(move.to)][victim] - arrival[exposure(move.from)][0] -
           (6144 * (frees & (state.at(move.from, 1).side() ^ state.mover)));
  }

 private:
  // By the piece, whether its new square is safe, attacked or attacked by a pawn, and what it
  // covers there: 0 for no enemy, or its Kind plus 1.
  static constexpr auto kArrival = [] {
    std::array<std::array<std::array<int, kKinds + 1>, 4>, kKinds> merits{};
    for (int kind = 0; kind < kKinds; ++kind) {
      const int own = kPieceValue[kind];
      for (int exposure = 0; const int risk : {0, 96 * own, (288 * own) - 192}) {
        for (int victim = 0; const int gain : kPieceValue) {
          merits[kind][exposure][++victim] =
              (gain >= own || exposure == 0 ? 24'000 : 2048) + (512 * gain) - risk;
        }
        merits[kind][exposure++][0] = -risk;
      }
    }
    return merits;
  }();

  struct Force : SideAttacks {
    std::array<Bits, kAttackers> by_kind{};
    Bits without_king = 0;

    // Of a square that is attacked. The weakest attacker has most faces; without the die, all six.
    [[nodiscard]] int faces_attacking(int square, Variant variant) const {
      if (!variant.has_die) return kMostFaces;
      Bits kinds = Bits{1} << kAttackers;
      for (int kind = 0; kind < kAttackers; ++kind)
        kinds |= ((by_kind[kind] >> square) & 1) << kind;
      const int weakest = std::countr_zero(kinds);
      return kMostFaces - weakest - (variant.size == 6 && weakest <= kBishop ? 1 : 0);
    }
  };

  template <class Add>
  static Force top_terms(const State& state, Side side, const Add& add) {
    const Variant variant = state.variant;
    const Bits own = state.sides[side];
    const Bits pawns = own & state.kinds[kPawn];
    const Bits open = variant.board() & ~own;
    Force force{{.pieces = own, .king = state.king(side)}};
    force.by_kind[kPawn] = pawn_attacks(side, pawns);
#pragma GCC unroll 5
    for (const Kind kind : {kKnight, kBishop, kRook, kQueen, kHelgi}) {
      const int like = std::min(kind, kQueen);
      for (const int from : SquaresOf(own & state.kinds[kind])) {
        const Bits reached = attacks_of(kind, side, from, state.occupied());
        force.by_kind[like] |= reached;
        add(kMobility + like - int{kKnight}, count(reached & open));
      }
    }
    add(kPawnLinks, count(own & force.by_kind[kPawn]));

    for (const Bits reached : force.by_kind) force.without_king |= reached;
    force.all = (force.without_king | neighbours(force.king)) & variant.board();
    return force;
  }

  template <class Add>
  static void attack_terms(const State& state, Side side, const Force& own, const Force& enemy,
                           const Add& add) {
    const Bits royal = state.kinds[kQueen] | state.kinds[kHelgi];
    add.apart(kPawnThreats, count(own.by_kind[kPawn] & enemy.pieces & ~state.kinds[kPawn]));
    add.apart(kMinorThreats, count((own.by_kind[kKnight] | own.by_kind[kBishop]) & enemy.pieces &
                                   (state.kinds[kRook] | royal)));
    if (enemy.king == 0) return;

    const int king = std::countr_zero(enemy.king);
    const Bits zone = neighbours(enemy.king) & state.variant.board();
    add.apart(kKingEscapes, std::min(count(zone & ~own.all), 3));
    add.apart(kZoneUnguarded, count(zone & own.all & ~enemy.without_king));

    const Bits diagonals = bishop_attacks(king, state.occupied());
    const Bits lines = rook_attacks(king, state.occupied());
    const Bits pawn_moves = (ahead(side, own.pieces & state.kinds[kPawn]) & ~enemy.pieces) |
                            (own.by_kind[kPawn] & enemy.pieces);
    const std::array checks = {pawn_attacks(other(side), enemy.king) & pawn_moves,
                               kKnightLeaps[king] & own.by_kind[kKnight],
                               diagonals & own.by_kind[kBishop], lines & own.by_kind[kRook],
                               (diagonals | lines) & own.by_kind[kQueen]};
    const Bits guarded = state.variant.board() & enemy.all;
    const Bits safe = state.variant.board() & ~enemy.all;
#pragma GCC unroll 5
    for (int kind = 0; kind < kAttackers; ++kind) {
      const Bits tops = own.pieces & (kind == kQueen ? royal : state.kinds[kind]);
      if (kind != kPawn)
        add.apart(kSafeChecks + (2 * (kind - 1)), (checks[kind] & safe) != 0 ? 1 : 0);
      add.apart(kOtherChecks + (2 * kind), (checks[kind] & guarded) != 0 ? 1 : 0);
      add(kNearKing + kind, count(tops & kWithin[king][kind == kPawn ? 2 : 3]));
    }
  }

  // The worth of the prisoners in the towers.
  static int held_in(const State& state, Bits towers, Side jailer) {
    int held = 0;
    for (const int square : SquaresOf(towers)) {
      for (const std::uint8_t code : state.towers.under_top(square))
        held += Piece{code}.side() == jailer ? 0 : kPieceValue[Piece{code}.kind()];
    }
    return held;
  }
};

using Evaluator = TowerEvaluator<Terms>;

}  // namespace spar::pillar
