// How chess pieces reach squares, for the games that borrow their moves.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "engine/rules/result.h"
#include "engine/rules/squares.h"

namespace spar {

// The first side moves up the board.
constexpr Bits ahead(Side side, Bits set) { return side == kFirst ? north(set) : south(set); }
constexpr Bits pawn_attacks(Side side, Bits pawns) {
  return ahead(side, east(pawns) | west(pawns));
}

// Counted from the side's own end of a board of `size` ranks.
constexpr int rank_for(Side side, int square, int size = 8) {
  return side == kFirst ? rank_of(square) : size - 1 - rank_of(square);
}

// The square's place in a table for one side's half of the board's files, from its own corner.
constexpr int folded_square(Side side, int square, int size = 8) {
  return (size / 2 * rank_for(side, square, size)) +
         std::min(file_of(square), size - 1 - file_of(square));
}

// The sum of rank_for over a set.
constexpr int ranks_advanced(Side side, Bits set, int size = 8) {
  return side == kFirst ? sum_of_ranks(set) : ((size - 1) * count(set)) - sum_of_ranks(set);
}

// For each square, those that are `files` and `ranks` away, or the other way round.
constexpr std::array<Bits, kSquares> leaps(int files, int ranks) {
  std::array<Bits, kSquares> reach{};
  for (int from = 0; from < kSquares; ++from) {
    for (int to = 0; to < kSquares; ++to) {
      const int across = file_of(to) - file_of(from);
      const int up = rank_of(to) - rank_of(from);
      if ((across * across) + (up * up) == (files * files) + (ranks * ranks))
        reach[from] |= bit(to);
    }
  }
  return reach;
}

inline constexpr auto kKnightLeaps = leaps(1, 2);

constexpr Bits king_steps(int from) { return kWithin[from][1] ^ bit(from); }

// The first four run toward higher squares, and d ^ 4 is the opposite of d.
enum Direction : std::uint8_t {
  kNorth,
  kEast,
  kNorthEast,
  kNorthWest,
  kSouth,
  kWest,
  kSouthWest,
  kSouthEast
};

inline constexpr std::array kDiagonals = {kNorthEast, kNorthWest, kSouthWest, kSouthEast};

constexpr Direction opposite(Direction direction) { return static_cast<Direction>(direction ^ 4); }

constexpr Bits step(Direction direction, Bits set) {
  if (direction == kNorth || direction == kNorthEast || direction == kNorthWest) set = north(set);
  if (direction == kSouth || direction == kSouthEast || direction == kSouthWest) set = south(set);
  if (direction == kEast || direction == kNorthEast || direction == kSouthEast) set = east(set);
  if (direction == kWest || direction == kNorthWest || direction == kSouthWest) set = west(set);
  return set;
}

inline constexpr auto kRays = [] {
  std::array<std::array<Bits, kSquares>, 8> rays{};
  for (int direction = 0; direction < 8; ++direction) {
    for (int square = 0; square < kSquares; ++square) {
      for (Bits next = bit(square); next != 0; rays[direction][square] |= next) {
        next = step(static_cast<Direction>(direction), next);
      }
    }
  }
  return rays;
}();

// A ray up to and including the first occupied square. To avoid a branch, a corner stands in for a
// missing blocker: no ray of that direction goes on from it.
constexpr Bits slide(Direction direction, int from, Bits occupied) {
  const Bits blockers = kRays[direction][from] & occupied;
  const int nearest = direction < kSouth ? std::countr_zero(blockers | bit(63))
                                         : 63 - std::countl_zero(blockers | bit(0));
  return kRays[direction][from] ^ kRays[direction][nearest];
}

// Sliding attacks are looked up by line, as kindergarten bitboards: a multiplication gathers the
// six inner squares of a line into an index.
constexpr Bits index_by_file(Bits on_line) { return (on_line * (kFileA << 1)) >> 58; }
constexpr Bits index_by_rank(Bits on_file_a) { return (on_file_a * 0x0004081020408000) >> 58; }

struct Slider {
  Bits diagonal = 0;  // Its lines, without its own square.
  Bits anti_diagonal = 0;
  Bits rank = 0;
  Bits file = 0;
  std::array<Bits, 64> on_diagonal{};  // What it attacks, by the line's index.
  std::array<Bits, 64> on_anti_diagonal{};
  std::array<Bits, 64> on_rank{};
  std::array<Bits, 64> on_file{};
};

extern const std::array<Slider, kSquares> kSliders;

inline Bits diagonal_attacks(int from, Bits occupied) {
  return kSliders[from].on_diagonal[index_by_file(kSliders[from].diagonal & occupied)];
}

inline Bits anti_diagonal_attacks(int from, Bits occupied) {
  return kSliders[from].on_anti_diagonal[index_by_file(kSliders[from].anti_diagonal & occupied)];
}

inline Bits bishop_attacks(int from, Bits occupied) {
  return diagonal_attacks(from, occupied) | anti_diagonal_attacks(from, occupied);
}

inline Bits rook_attacks(int from, Bits occupied) {
  const Slider& slider = kSliders[from];
  return slider.on_rank[index_by_file(slider.rank & occupied)] |
         slider.on_file[index_by_rank(kFileA & (occupied >> file_of(from)))];
}

// What each attacks on an empty board.
inline Bits bishop_lines(int from) {
  return kSliders[from].diagonal | kSliders[from].anti_diagonal;
}
inline Bits rook_lines(int from) { return kSliders[from].rank | kSliders[from].file; }
inline Bits queen_lines(int from) { return bishop_lines(from) | rook_lines(from); }

inline constexpr auto kBetween = [] {
  std::array<std::array<Bits, kSquares>, kSquares> between{};
  for (int direction = 0; direction < 8; ++direction) {
    for (int from = 0; from < kSquares; ++from) {
      for (const int to : SquaresOf(kRays[direction][from]))
        between[from][to] = kRays[direction][from] & kRays[direction ^ 4][to];
    }
  }
  return between;
}();

// Empty unless the two are on one line.
constexpr Bits between(int from, int to) { return kBetween[from][to]; }

// The squares on which a piece would take or block all the checkers.
constexpr Bits evasions(int king, Bits checkers) {
  Bits squares = ~Bits{0};
  for (const int checker : SquaresOf(checkers)) squares &= between(king, checker) | bit(checker);
  return squares;
}

// The pieces, of either side, that stand alone between the king and a slider that aims at it.
inline Bits lone_shields(int king, Bits like_bishops, Bits like_rooks, Bits occupied) {
  Bits shields = 0;
  for (const int slider :
       SquaresOf((bishop_lines(king) & like_bishops) | (rook_lines(king) & like_rooks))) {
    const Bits shield = between(king, slider) & occupied;
    shields |= shield == lowest(shield) ? shield : 0;
  }
  return shields;
}

// The squares to which pawns that are on no line with their king would step. Out of check, an open
// one is the quick way to see that a side has a move.
inline Bits unpinned_steps(Side side, Bits pawns, int king) {
  return ahead(side, pawns & ~queen_lines(king));
}

}  // namespace spar
