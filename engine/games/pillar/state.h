#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/games/pillar/towers.h"
#include "engine/rules/attacks.h"
#include "engine/rules/lift.h"
#include "engine/rules/move_list.h"

namespace spar::pillar {

enum Kind : std::uint8_t { kPawn, kKnight, kBishop, kRook, kQueen, kHelgi, kKing, kKinds };

// A byte of a tower: what the piece is now, its side, and for a pawn, promoted or not, what it
// promotes to.
struct Piece {
  std::uint8_t code;

  static constexpr Piece of(Kind kind, Side side, Kind promotion = kPawn) {
    return {static_cast<std::uint8_t>(kind | (side << 3) | (promotion << 4))};
  }
  [[nodiscard]] constexpr Kind kind() const { return static_cast<Kind>(code & 7); }
  [[nodiscard]] constexpr Side side() const { return static_cast<Side>((code >> 3) & 1); }
  // kPawn for a piece that never was one.
  [[nodiscard]] constexpr Kind promotion() const { return static_cast<Kind>(code >> 4); }
  [[nodiscard]] constexpr bool is_promoted() const { return kind() * promotion() != 0; }
  [[nodiscard]] constexpr Piece as(Kind kind) const { return of(kind, side(), promotion()); }
};

struct Variant {
  std::uint8_t size = 8;
  bool has_check = true;  // Otherwise covering the king wins.
  bool has_die = false;

  [[nodiscard]] constexpr Bits board() const { return size == 8 ? ~Bits{0} : 0x00003f3f3f3f3f3f; }
  [[nodiscard]] constexpr Bits home_rank(Side side) const {
    const Bits last = size == 8 ? kRank8 : kRank1 << 40;
    return side == kFirst ? kRank1 : last;
  }
};

// Each lift has a lowest piece, which is not the enemy king, and its top has at most the helgi's 35
// targets. The king's 8 leave room for castling and the pass.
using Moves = MoveList<Lift, std::size_t{Towers::kMostPieces} * 35>;

inline Bits attacks_of(Kind kind, Side side, int from, Bits occupied) {
  switch (kind) {
    case kPawn:
      return pawn_attacks(side, bit(from));
    case kKnight:
      return kKnightLeaps[from];
    case kBishop:
      return bishop_attacks(from, occupied);
    case kRook:
      return rook_attacks(from, occupied);
    case kKing:
      return king_steps(from);
    default:
      return bishop_attacks(from, occupied) | rook_attacks(from, occupied) |
             (kind == kHelgi ? kKnightLeaps[from] : 0);
  }
}

// `sides`, `kinds`, `tall` and `is_checked` follow from the towers; the first two are about their
// tops.
struct State {
  Towers towers;
  std::array<Bits, 2> sides{};
  std::array<Bits, kKinds> kinds{};
  Bits tall = 0;
  // The squares whose bottom piece is a pawn that may step twice, or a rook that may castle.
  Bits unmoved = 0;
  Bits en_passant = 0;  // The square passed, if the mover can capture there.
  Bits changed = 0;     // By the last move.
  Side mover = kFirst;
  Variant variant;
  bool is_checked = false;  // The mover.

  [[nodiscard]] Piece at(int square, int depth = 0) const { return {towers.at(square, depth)}; }
  [[nodiscard]] Bits occupied() const { return sides[kFirst] | sides[kSecond]; }
  [[nodiscard]] Bits own() const { return sides[mover]; }
  [[nodiscard]] Bits enemy() const { return sides[other(mover)]; }
  [[nodiscard]] Bits king(Side side) const { return kinds[kKing] & sides[side]; }

  // The squares that the mover may put pieces on.
  [[nodiscard]] Bits coverable() const {
    return variant.board() & ~(variant.has_check ? kinds[kKing] : king(mover));
  }

  // What a piece is when it is on top at `square`.
  [[nodiscard]] Piece on_top(Piece piece, int square) const {
    return promotes(piece, square) ? piece.as(piece.promotion()) : piece;
  }

  // The tops of `side` that attack `square`, when `blockers` are occupied.
  [[nodiscard]] Bits attackers(int square, Side side, Bits blockers) const {
    const Bits royal = kinds[kQueen] | kinds[kHelgi];
    return sides[side] & ((pawn_attacks(other(side), bit(square)) & kinds[kPawn]) |
                          (kKnightLeaps[square] & (kinds[kKnight] | kinds[kHelgi])) |
                          (bishop_attacks(square, blockers) & (kinds[kBishop] | royal)) |
                          (rook_attacks(square, blockers) & (kinds[kRook] | royal)) |
                          (king_steps(square) & kinds[kKing]));
  }

  // All that those tops attack.
  [[nodiscard]] Bits attacks(Side side, Bits blockers) const {
    const Bits royal = kinds[kQueen] | kinds[kHelgi];
    Bits reach = pawn_attacks(side, sides[side] & kinds[kPawn]) | neighbours(king(side));
    for (const int from : SquaresOf(sides[side] & (kinds[kKnight] | kinds[kHelgi])))
      reach |= kKnightLeaps[from];
    for (const int from : SquaresOf(sides[side] & (kinds[kBishop] | royal)))
      reach |= bishop_attacks(from, blockers);
    for (const int from : SquaresOf(sides[side] & (kinds[kRook] | royal)))
      reach |= rook_attacks(from, blockers);
    return reach;
  }

  [[nodiscard]] bool in_check(Side side) const {
    return variant.has_check &&
           attackers(std::countr_zero(king(side)), other(side), occupied()) != 0;
  }

  // Enters the tower on a square in the sets, which must lack it, and promotes a pawn on its top.
  void settle(int square) {
    const Bits there = towers.height(square) > 0 ? bit(square) : 0;
    Piece top = at(square);
    if (there != 0 && promotes(top, square)) {
      top = top.as(top.promotion());
      towers.set_top(square, top.code);
    }
    sides[top.side()] |= there;
    kinds[top.kind()] |= there;
    tall |= towers.height(square) > 1 ? there : 0;
  }

  [[nodiscard]] State after(Lift move) const;
  // Sets en_passant to `passed`, if the mover has a legal capture there.
  void offer_en_passant(Bits passed);

 private:
  [[nodiscard]] bool promotes(Piece piece, int square) const {
    return piece.kind() == kPawn && has(variant.home_rank(other(piece.side())), square);
  }

  void shift(int from, int count, int to);
};

inline void State::shift(int from, int count, int to) {
  const Bits both = bit(from) | bit(to);
  changed |= both;
  tall &= ~both;
  for (Bits& set : sides) set &= ~both;
  for (Bits& set : kinds) set &= ~both;
  if (at(to).is_promoted()) towers.set_top(to, at(to).as(kPawn).code);
  unmoved &= ~(count == towers.height(from) ? bit(from) : 0);
  towers.move_onto(from, count, to);
  settle(from);
  settle(to);
}

inline State State::after(Lift move) const {
  // Member by member, since g++ would copy the whole with a slow string instruction.
  State next{.towers = towers,
             .sides = sides,
             .kinds = kinds,
             .tall = tall,
             .unmoved = unmoved,
             .mover = other(mover),
             .variant = variant};
  if (move.count == 0) return next;

  const Kind kind = at(move.from).kind();
  const int middle = (move.from + move.to) / 2;
  if (has(en_passant, move.to) && kind == kPawn) {
    next.shift(square_at(file_of(move.to), rank_of(move.from)), 1, move.to);
  }
  next.shift(move.from, move.count, move.to);
  if (kind == kKing) {
    next.unmoved &= ~variant.home_rank(mover);
    if (std::abs(move.to - move.from) == 2) {
      next.shift(square_at(move.to > move.from ? 7 : 0, rank_of(move.from)), 1, middle);
    }
  }
  next.is_checked = next.in_check(next.mover);
  if ((pawn_attacks(mover, bit(middle)) & next.own() & next.kinds[kPawn]) != 0 && kind == kPawn &&
      std::abs(move.to - move.from) == 16)
    next.offer_en_passant(bit(middle));
  return next;
}

}  // namespace spar::pillar
