#pragma once

#include <array>

#include "engine/games/pillar/rules.h"
#include "engine/search/threat_terms.h"

namespace spar::pillar {

// Blocks of weights are indexed by Kind. A covered piece is never a helgi or a king.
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
  kWeightCount,
};

inline constexpr auto kOwnWeightInfo = std::to_array<WeightInfo>({
    {"pawn", "pawns on top", 100},
    {"knight", "knights on top", 300},
    {"bishop", "bishops on top", 300},
    {"rook", "rooks on top", 500},
    {"queen", "queens on top", 900},
    {"helgi", "helgis", 1200},
    {"guard_pawn", "pawns with only own pieces above them", 100},
    {"guard_knight", "such knights", 300},
    {"guard_bishop", "such bishops", 300},
    {"guard_rook", "such rooks", 500},
    {"guard_queen", "such queens", 900},
    {"captive_pawn", "pawns in an own tower, but under an enemy piece"},
    {"captive_knight", "such knights"},
    {"captive_bishop", "such bishops"},
    {"captive_rook", "such rooks"},
    {"captive_queen", "such queens"},
    {"prisoner_pawn", "pawns in an enemy tower"},
    {"prisoner_knight", "such knights"},
    {"prisoner_bishop", "such bishops"},
    {"prisoner_rook", "such rooks"},
    {"prisoner_queen", "such queens"},
    {"freeable", "worth of prisoners in towers that their side attacks"},
    {"mobility_knight", "squares that knights attack, other than own ones"},
    {"mobility_bishop", "the same for bishops"},
    {"mobility_rook", "the same for rooks"},
    {"mobility_queen", "the same for queens and helgis"},
    {"pawn_advance", "ranks that pawns on top have advanced"},
    {"pawn_on_seventh", "pawns on top, a step from promotion"},
    {"central", "towers at least two squares from every edge"},
    {"king_on_tower", "1 if the king stands on other pieces"},
});
inline constexpr auto kWeightInfo = joined(kThreatWeightInfo, kOwnWeightInfo);

static_assert(kWeightInfo.size() == kWeightCount);

// In pawns, for sorting moves and sizing threats.
inline constexpr std::array<int, kKinds> kPieceValue = {1, 3, 3, 5, 9, 12, 20};

class Terms {
 public:
  template <class Add>
  static void terms(const State& state, Add& add) {
    std::array<SideAttacks<6>, 2> forces;
    for (const Side side : {kFirst, kSecond}) {
      forces[side] = top_terms(state, side, SideTerms{&add, side == state.mover ? 1 : -1});
    }
    threat_terms(
        forces, state.mover, state.variant.size,
        [&](int square) { return kPieceValue[state.at(square).kind()]; }, add);
    const std::array attacked = {forces[kFirst].all_attacks(), forces[kSecond].all_attacks()};
    for (const int square : SquaresOf(state.tall)) tower_terms(state, square, attacked, add);
  }

  static bool is_forced(const State& state) { return state.in_check(state.mover); }

  // Whole towers that cover a top worth as much as their own, or an undefended one.
  static void forcing_moves(const State& state, Moves& moves) {
    const MoveGenerator lifts(state);
    for (const int from : SquaresOf(state.own())) {
      const int height = state.towers.height(from);
      for (const int to :
           SquaresOf(lifts.legal(from, height, targets_of(state, from) & state.enemy()) &
                     state.enemy())) {
        if (kPieceValue[state.at(to).kind()] >= kPieceValue[state.at(from).kind()] ||
            state.attackers(to, other(state.mover), state.occupied() ^ bit(from)) == 0) {
          moves.push_back(Lift::of(from, to, height));
        }
      }
    }
    moves.sort_by([&](Lift move) { return move_score(state, move); });
  }

  static int move_score(const State& state, Lift move) {
    if (move.count == 0) return 0;
    int merit = 0;
    if (has(state.enemy(), move.to)) {
      merit += 8192 + (256 * kPieceValue[state.at(move.to).kind()]) -
               (32 * kPieceValue[state.at(move.from).kind()]);
    }
    if (move.count < state.towers.height(move.from)) {
      const Piece left = state.at(move.from, move.count);
      if (left.side() != state.mover) merit -= 2048 + (256 * kPieceValue[left.kind()]);
    }
    return merit;
  }

 private:
  template <class Add>
  static SideAttacks<6> top_terms(const State& state, Side side, const Add& add) {
    const Variant variant = state.variant;
    const Bits own = state.sides[side];
    const Bits pawns = own & state.kinds[kPawn];
    std::array<Bits, kKinds> attacks{};
    attacks[kPawn] = pawn_attacks(side, pawns);
    attacks[kKing] = neighbours(state.king(side));
#pragma GCC unroll 5
    for (const Kind kind : {kKnight, kBishop, kRook, kQueen, kHelgi}) {
      for (const int from : SquaresOf(own & state.kinds[kind])) {
        const Bits reached = attacks_of(kind, side, from, state.occupied()) & variant.board();
        attacks[kind] |= reached;
        add(kTop + int{kind}, 1);
        add(kMobility + int{std::min(kind, kQueen)} - int{kKnight}, count(reached & ~own));
      }
    }
    add(kTop, count(pawns));
    add(kPawnAdvance, ranks_advanced(side, pawns, variant.size));
    add(kPawnOnSeventh, count(ahead(side, pawns) & variant.home_rank(other(side))));
    add(kCentral, count(own & (variant.size == 8 ? kCentre : 0x0c0c0000)));
    add(kKingOnTower, count(state.king(side) & state.tall));

    // Each face allows one kind more than the one before. Without the die, all are the last.
    SideAttacks<6> force{.pieces = own, .king = state.king(side)};
    attacks[kQueen] |= attacks[kHelgi];
    attacks[kHelgi] = attacks[kKing];
    Bits so_far = 0;
    for (int face = 0; face < 6; ++face)
      force.attacks[face] = (so_far |= attacks[face]) & variant.board();
    if (variant.size == 6) force.attacks[kBishop] = 0;
    if (!variant.has_die) force.attacks.fill(so_far & variant.board());
    return force;
  }

  template <class Add>
  static void tower_terms(const State& state, int square, const std::array<Bits, 2>& attacked,
                          Add& add) {
    const Side owner = state.at(square).side();
    int own_block = kGuard;
    for (int depth = 1; depth < state.towers.height(square); ++depth) {
      const Piece piece = state.at(square, depth);
      const int sign = piece.side() == state.mover ? 1 : -1;
      if (piece.side() == owner) {
        add(own_block + piece.kind(), sign);
        continue;
      }
      own_block = kCaptive;
      add(kPrisoner + int{piece.kind()}, sign);
      if (has(attacked[piece.side()], square)) add(kFreeable, sign * kPieceValue[piece.kind()]);
    }
  }
};

using Evaluator = LinearEvaluator<Terms>;

}  // namespace spar::pillar
