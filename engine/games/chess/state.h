#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/attacks.h"
#include "engine/rules/move_list.h"

namespace spar::chess {

enum Kind : std::uint8_t { kPawn, kKnight, kBishop, kRook, kQueen, kKing };
inline constexpr int kKinds = 6;
inline constexpr std::string_view kLetters = "PNBRQK";

// Castling is the king's move of two squares, and in Chess960 its move onto the rook.
struct alignas(4) Move {
  std::uint8_t from;
  std::uint8_t to;
  std::uint16_t promotion;  // A Kind; kPawn for none.

  static constexpr Move of(int from, int to, Kind promotion = kPawn) {
    return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to), promotion};
  }
  [[nodiscard]] int slot() const { return (kSquares * from) + to; }
  bool operator==(const Move&) const = default;
};

// A side has at most 16 pieces. No piece has more moves than a queen's 27, or the king 10.
inline constexpr int kMostPieces = 16;
using Moves = MoveList<Move, (27 * (kMostPieces - 1)) + 10>;

constexpr Bits home_rank(Side side) { return side == kFirst ? kRank1 : kRank8; }

// Not for pawns.
inline Bits attacks_of(Kind kind, int from, Bits occupied) {
  if (kind == kKnight) return kKnightLeaps[from];
  if (kind == kKing) return king_steps(from);
  return (kind != kRook ? bishop_attacks(from, occupied) : 0) |
         (kind != kBishop ? rook_attacks(from, occupied) : 0);
}

// Where the king and the rook end when they castle.
struct Castled {
  int king;
  int rook;

  // `towards` is any square on the rook's side of the king.
  static constexpr Castled of(int king, int towards) {
    const int corner = square_at(0, rank_of(king));
    return towards > king ? Castled{corner + 6, corner + 5} : Castled{corner + 2, corner + 3};
  }
};

struct State {
  std::array<Bits, 2> sides{};
  std::array<Bits, kKinds> kinds{};
  Bits castling = 0;    // The rooks that may still castle.
  Bits en_passant = 0;  // The square that a pawn has just passed, if it can be taken there.
  int quiet_plies = 0;  // Since the last capture or pawn move.
  int move_number = 1;
  Side mover = kFirst;
  bool is_chess960 = false;

  [[nodiscard]] Bits occupied() const { return sides[kFirst] | sides[kSecond]; }
  [[nodiscard]] Bits pieces(Side side, Kind kind) const { return sides[side] & kinds[kind]; }
  [[nodiscard]] int king(Side side) const { return std::countr_zero(pieces(side, kKing)); }

  // kPawn for an empty square, which is what a capture en passant takes.
  [[nodiscard]] Kind kind_at(int square) const {
    const auto digit = [&](Bits set) { return static_cast<int>((set >> square) & 1); };
    return static_cast<Kind>(digit(kinds[kKnight] | kinds[kRook] | kinds[kKing]) +
                             (2 * digit(kinds[kBishop] | kinds[kRook])) +
                             (4 * digit(kinds[kQueen] | kinds[kKing])));
  }

  // The pieces of `side` that attack `square`, if only the squares of `blockers` block lines.
  [[nodiscard]] Bits attackers(Side side, int square, Bits blockers) const {
    return sides[side] &
           ((pawn_attacks(other(side), bit(square)) & kinds[kPawn]) |
            (kKnightLeaps[square] & kinds[kKnight]) | (king_steps(square) & kinds[kKing]) |
            (bishop_attacks(square, blockers) & (kinds[kBishop] | kinds[kQueen])) |
            (rook_attacks(square, blockers) & (kinds[kRook] | kinds[kQueen])));
  }

  [[nodiscard]] Bits checkers() const { return attackers(other(mover), king(mover), occupied()); }

  // The mover's pawns that may capture en passant on the one square of `target`.
  [[nodiscard]] Bits en_passant_capturers(Bits target) const {
    const Bits victim = ahead(other(mover), target);
    Bits takers = 0;
    for (const int from : SquaresOf(pawn_attacks(other(mover), target) & pieces(mover, kPawn))) {
      const Bits after = (occupied() ^ bit(from) ^ victim) | target;
      if ((attackers(other(mover), king(mover), after) & ~victim) == 0) takers |= bit(from);
    }
    return takers;
  }

  [[nodiscard]] bool captures(Move move) const {
    return has(sides[other(mover)], move.to) ||
           (has(en_passant, move.to) && has(kinds[kPawn], move.from));
  }

  [[nodiscard]] bool castles(Move move) const {
    return has(kinds[kKing], move.from) &&
           (move.to == move.from + 2 || move.to == move.from - 2 || has(sides[mover], move.to));
  }

  // The square that a pawn's double step passes over, or none.
  [[nodiscard]] Bits square_passed_by(Move move) const {
    return ahead(mover, bit(move.from) & kinds[kPawn]) & ahead(other(mover), bit(move.to));
  }

  // The square of the rook in a move that castles.
  [[nodiscard]] int castling_rook(Move move) const {
    return is_chess960 ? move.to : square_at(move.to > move.from ? 7 : 0, rank_of(move.from));
  }

  void toggle(Side side, Kind kind, Bits squares) {
    sides[side] ^= squares;
    kinds[kind] ^= squares;
  }
};

}  // namespace spar::chess
