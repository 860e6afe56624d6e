#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/attacks.h"
#include "engine/rules/move_list.h"
#include "engine/rules/towers.h"

namespace spar::bashni {

inline constexpr int kPiecesPerSide = 12;

// A byte of a tower is its side, plus kCrown for a king.
inline constexpr std::uint8_t kCrown = 2;
constexpr Side side_of(std::uint8_t piece) { return static_cast<Side>(piece & 1); }
constexpr bool is_king(std::uint8_t piece) { return (piece & kCrown) != 0; }

constexpr Bits last_rank(Side side) { return side == kFirst ? kRank8 : kRank1; }

// The squares that a tower visits. Each jump takes an enemy piece, so there are at most twelve.
// The pass visits none.
struct Move {
  std::array<std::uint8_t, kPiecesPerSide + 1> path;
  std::uint8_t size;
  bool captures;

  [[nodiscard]] int from() const { return path[0]; }
  [[nodiscard]] int to() const { return path[size > 0 ? size - 1 : 0]; }
  [[nodiscard]] int slot() const { return (kSquares * from()) + to(); }

  [[nodiscard]] Move then(int square) const {
    Move longer = *this;
    longer.path[longer.size++] = static_cast<std::uint8_t>(square);
    return longer;
  }
  bool operator==(const Move&) const = default;
};

// There are at most 12 * 13 quiet moves. Capture paths have no useful bound, so adding one checks.
using Moves = MoveList<Move, 2048>;

// `sides` and `kings` are about the tops of the towers.
struct State {
  Towers towers;
  std::array<Bits, 2> sides{};
  Bits kings = 0;
  Side mover = kFirst;
  bool has_die = false;

  [[nodiscard]] Bits occupied() const { return sides[kFirst] | sides[kSecond]; }

  void refresh(int square) {
    for (Bits& set : sides) set &= ~bit(square);
    kings &= ~bit(square);
    if (towers.height(square) == 0) return;
    sides[side_of(towers.at(square))] |= bit(square);
    if (is_king(towers.at(square))) kings |= bit(square);
  }

  // The tower stays on its square while it collects its prisoners, and then moves once.
  [[nodiscard]] State after(const Move& move) const {
    State next = *this;
    next.mover = other(mover);
    if (move.size == 0) return next;
    const int from = move.from();
    for (int hop = 1; hop < move.size; ++hop) {
      if (has(last_rank(mover), move.path[hop])) next.towers.set_top(from, kCrown | mover);
      if (!move.captures) break;
      const int jumped =
          std::countr_zero(between(move.path[hop - 1], move.path[hop]) & next.sides[next.mover]);
      next.towers.move_under(jumped, 1, from);
      next.refresh(jumped);
    }
    if (move.to() != from) next.towers.move_onto(from, next.towers.height(from), move.to());
    next.refresh(from);
    next.refresh(move.to());
    return next;
  }

  // Where the towers of `side` can step in one direction; for kings, the first step.
  [[nodiscard]] Bits steps(Side side, Direction direction) const {
    const bool forward = (direction < kSouth) == (side == kFirst);
    return step(direction, sides[side] & (forward ? ~Bits{0} : kings)) & ~occupied();
  }

  // The enemy towers that `side` can jump at once.
  [[nodiscard]] Bits victims(Side side) const {
    const Bits empty = ~occupied();
    Bits found = 0;
#pragma GCC unroll 4
    for (const Direction direction : kDiagonals) {
      Bits reached = step(direction, sides[side]);
      for (const int king : SquaresOf(sides[side] & kings))
        reached |= slide(direction, king, ~empty);
      found |= reached & step(opposite(direction), empty);
    }
    return found & sides[other(side)];
  }
};

}  // namespace spar::bashni
