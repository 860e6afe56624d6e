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

// Sliding attacks are looked up as kindergarten bitboards: a multiplication gathers the six inner
// squares of a line into an index.
constexpr Bits index_by_file(Bits on_line) { return (on_line * (kFileA << 1)) >> 58; }
constexpr Bits index_by_rank(Bits on_file_a) { return (on_file_a * 0x0004081020408000) >> 58; }

struct SlidingTables {
  std::array<std::array<Bits, 64>, 8>
      files{};  // By the slider's file: whole files that it reaches.
  std::array<std::array<Bits, 64>, 8> file_a{};  // By the rank of a slider on the a-file.
  std::array<Bits, kSquares> diagonal{};
  std::array<Bits, kSquares> anti_diagonal{};
};

inline constexpr SlidingTables kSliding = [] {
  SlidingTables tables;
  for (int from = 0; from < kSquares; ++from) {
    const int place = from % 8;
    for (Bits inner = from / 8; inner < 64; inner += 8) {
      const Bits rank = inner << 1;
      const Bits file = transpose(rank);
      tables.files[place][index_by_file(rank)] =
          kFileA * (slide(kEast, place, rank) | slide(kWest, place, rank));
      tables.file_a[place][index_by_rank(file)] =
          slide(kNorth, 8 * place, file) | slide(kSouth, 8 * place, file);
    }
    tables.diagonal[from] = kRays[kNorthEast][from] | kRays[kSouthWest][from];
    tables.anti_diagonal[from] = kRays[kNorthWest][from] | kRays[kSouthEast][from];
  }
  return tables;
}();

// Along a rank or a diagonal through `from`.
constexpr Bits attacks_along(Bits line, int from, Bits occupied) {
  return line & kSliding.files[file_of(from)][index_by_file(line & occupied)];
}

constexpr Bits bishop_attacks(int from, Bits occupied) {
  return attacks_along(kSliding.diagonal[from], from, occupied) |
         attacks_along(kSliding.anti_diagonal[from], from, occupied);
}

constexpr Bits rook_attacks(int from, Bits occupied) {
  const int file = file_of(from);
  return attacks_along(kRank1 << (from - file), from, occupied) |
         (kSliding.file_a[rank_of(from)][index_by_rank(kFileA & (occupied >> file))] << file);
}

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

}  // namespace spar
