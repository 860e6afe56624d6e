#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/games/chess/rules.h"
#include "engine/games/chess/weights.h"
#include "engine/search/linear_evaluator.h"
#include "engine/search/side_terms.h"

namespace spar::chess {

// In pawns, for ordering captures and detecting the endgame.
inline constexpr std::array<int, kKinds> kPieceValue = {1, 3, 3, 5, 9, 0};

class Terms {
 public:
  using Findings = Attacked;

  template <class Add>
  static Findings terms(const State& state, Add& add_for_mover) {
    const auto muster = [&](Side side, const auto& add) {
      int danger = 0;
      for (const Kind kind : {kKnight, kBishop, kRook, kQueen})
        danger += kPieceValue[kind] * count(state.pieces(other(side), kind));
      const bool is_late = danger <= 13;
      pawn_terms(state, side, is_late, add);
      king_terms(state, side, is_late, add);
      return piece_terms(state, side, is_late, add);
    };
    const auto weigh = [&](Side side, const Attacks& own, const Attacks& enemy, const auto& add) {
      const Bits targets = state.sides[other(side)] & ~state.kinds[kKing];
      add.apart(kPawnThreats, count(own.by_pawns & targets & ~state.kinds[kPawn]));
      add.apart(kMinorThreats,
                count(own.by_minors & targets & (state.kinds[kRook] | state.kinds[kQueen])));
      add.apart(kHanging, count(own.all & targets & ~enemy.all));
    };
    const auto attacks = in_two_passes(state.mover, add_for_mover, muster, weigh);
    add_for_mover(kTempo, 1);
    return {attacks[0].all, attacks[1].all, attacks[1].by_pawns};
  }

  static bool is_forced(const State& state) { return state.checkers() != 0; }

  // Promotions to a queen, and captures, except of a defended piece of lower value.
  static void forcing_moves(const State& state, const Findings& found, Moves& moves) {
    const Side mover = state.mover;
    const Bits pawns = state.pieces(mover, kPawn);
    const Bits last_rank = home_rank(other(mover));
    const Bits victims = found.by_mover & (state.sides[other(mover)] | state.en_passant);
    const Bits promotions = ahead(mover, pawns) & last_rank & ~state.occupied();
    if ((victims | promotions) == 0) return;
    const MoveGenerator generator(state);
    for (const int to : SquaresOf(victims | promotions)) {
      const Bits movers = has(promotions, to) ? ahead(other(mover), bit(to))
                                              : state.attackers(mover, to, state.occupied());
      for (const int from : SquaresOf(has(state.en_passant, to) ? movers & pawns : movers)) {
        const Move move =
            Move::of(from, to, has(pawns, from) && has(last_rank, to) ? kQueen : kPawn);
        if (!loses_material(state, found, move) && has(generator.targets(from), to))
          moves.push_back(move);
      }
    }
    moves.sort_by([&](Move move) { return move_score(state, found, move); });
  }

  // MVV-LVA: the most valuable victim first, and then the least valuable attacker. Quiet moves go
  // by the attacks that they leave and meet.
  static int move_score(const State& state, const Findings& found, Move move) {
    const Kind kind = state.kind_at(move.from);
    const int gain = (state.captures(move) ? kPieceValue[state.kind_at(move.to)] : 0) +
                     (move.promotion == kQueen ? kPieceValue[kQueen] : 0);
    if (gain > 0)
      return (loses_material(state, found, move) ? 0 : 24'000) + (1024 * gain) - (64 * kind);
    const auto risk = [&](int square) {
      return (has(found.by_enemy, square) ? 256 * kPieceValue[kind] : 0) +
             (has(found.by_enemy_pawns, square) && kind != kPawn ? 4096 : 0);
    };
    return risk(move.from) - risk(move.to);
  }

 private:
  struct Attacks {
    Bits by_pawns = 0;
    Bits by_minors = 0;
    Bits all = 0;
  };

  static bool loses_material(const State& state, const Findings& found, Move move) {
    return has(found.by_enemy, move.to) &&
           kPieceValue[state.kind_at(move.to)] < kPieceValue[state.kind_at(move.from)];
  }

  // All the squares before those of the set, as the side sees them.
  static Bits front_span(Side side, Bits set) {
    set = ahead(side, set);
    for (const int ranks : {8, 16, 32}) set |= side == kFirst ? set << ranks : set >> ranks;
    return set;
  }

  static Bits files_of(Bits set) {
    return set | front_span(kFirst, set) | front_span(kSecond, set);
  }

  static int distance(int from, int to) {
    return std::max(std::abs(file_of(from) - file_of(to)), std::abs(rank_of(from) - rank_of(to)));
  }

  template <class Add>
  static void pawn_terms(const State& state, Side side, bool is_late, const Add& add) {
    const Bits pawns = state.pieces(side, kPawn);
    add(kPawn, count(pawns));
    if (is_late) add(kLateMaterial, count(pawns));
    for (const int square : SquaresOf(pawns)) add(table_weight(kPawn, side, square), 1);
    const Bits files = files_of(pawns);
    const Bits doubled = pawns & front_span(other(side), pawns);
    add(kDoubled, count(doubled));
    add(kIsolated, count(pawns & ~east(files) & ~west(files)));
    add(kConnected, count(pawns & (east(pawns) | west(pawns) | pawn_attacks(side, pawns))));

    const Bits stopped = front_span(other(side), state.pieces(other(side), kPawn));
    const Bits passed = pawns & ~(doubled | stopped | east(stopped) | west(stopped));
    add(kBlockedPassers, count(ahead(side, passed) & state.occupied()));
    for (const int square : SquaresOf(passed)) {
      add(kPassed + rank_for(side, square) - 1, 1);
      if (!is_late) continue;
      add(kLatePassed + rank_for(side, square) - 1, 1);
      add(kPasserEnemyKing, distance(square, state.king(other(side))));
      add(kPasserOwnKing, distance(square, state.king(side)));
    }
  }

  template <class Add>
  static void king_terms(const State& state, Side side, bool is_late, const Add& add) {
    const int king = state.king(side);
    add(table_weight(is_late ? kLateKing : int{kKing}, side, king), 1);
    if (is_late) return;
    const Bits pawns = state.pieces(side, kPawn);
    const Bits before = ahead(side, bit(king)) | pawn_attacks(side, bit(king));
    add(kShield, count(pawns & (before | ahead(side, before))));
    add(kKingOnOpenFile, (pawns & (kFileA << file_of(king))) == 0 ? 1 : 0);
  }

  template <class Add>
  static Attacks piece_terms(const State& state, Side side, bool is_late, const Add& add) {
    const Bits open =
        ~state.sides[side] & ~pawn_attacks(other(side), state.pieces(other(side), kPawn));
    const Bits zone = neighbours(state.pieces(other(side), kKing));
    Attacks attacks{.by_pawns = pawn_attacks(side, state.pieces(side, kPawn))};
    int attackers = 0;
    int hits = 0;
#pragma GCC unroll 4
    for (const Kind kind : {kKnight, kBishop, kRook, kQueen}) {
      const Bits pieces = state.pieces(side, kind);
      add(kind, count(pieces));
      if (is_late) add(kLateMaterial + int{kind}, count(pieces));
      for (const int square : SquaresOf(pieces)) {
        const Bits reach = attacks_of(kind, square, state.occupied());
        add(table_weight(kind, side, square), 1);
        add(kMobility + int{kind} - int{kKnight}, count(reach & open));
        attackers += (reach & zone) != 0 ? 1 : 0;
        hits += count(reach & zone);
        attacks.all |= reach;
      }
      if (kind == kBishop) attacks.by_minors = attacks.all;
    }
    attacks.all |= attacks.by_pawns | neighbours(state.pieces(side, kKing));
    const Bits rooks = state.pieces(side, kRook);
    add(kKingDanger, attackers * hits);
    add(kBishopPair, count(state.pieces(side, kBishop)) > 1 ? 1 : 0);
    add(kOpenFile, count(rooks & ~files_of(state.kinds[kPawn])));
    add(kHalfOpenFile, count(rooks & ~files_of(state.pieces(side, kPawn))));
    return attacks;
  }
};

using Evaluator = LinearEvaluator<Terms>;

}  // namespace spar::chess
