#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "engine/game/move_list.h"
#include "engine/game/result.h"
#include "engine/game/squares.h"
#include "engine/loa/lines.h"

namespace spar::loa {

inline constexpr int kMostPieces = 12;

// Eight directions for each piece, and room for the unused lanes of the last line.
using Moves = MoveList<Move, (8 * kMostPieces) + LineMoves::kLanes>;

// Black is kFirst. `mobility` and `patterns` follow from `pieces`.
struct State {
  std::array<Bits, 2> pieces{};
  Mobility mobility;
  std::array<std::uint16_t, kLineCount> patterns{};
  Side mover = kFirst;

  static State of(Bits black, Bits white, Side mover) {
    State state{.pieces = {black, white}, .mover = mover};
    for (int line = 0; line < kLineCount; ++line) {
      state.patterns[line] = static_cast<std::uint16_t>(kLines[line].empty_pattern);
    }
    for (int square = 0; square < kSquares; ++square) {
      if (has(black, square)) state.add_digit(square, digit_of(kFirst));
      if (has(white, square)) state.add_digit(square, digit_of(kSecond));
    }
    return state;
  }

  [[nodiscard]] Bits own() const { return pieces[mover]; }
  [[nodiscard]] Bits enemy() const { return pieces[other(mover)]; }

  [[nodiscard]] State after(Move move) const {
    State next = *this;
    next.mover = other(mover);
    if (move == kPass) return next;
    const int captured = has(enemy(), move.to()) ? digit_of(next.mover) : 0;
    next.pieces[mover] ^= bit(move.from()) | bit(move.to());
    next.pieces[next.mover] &= ~bit(move.to());
    next.add_digit(move.from(), -digit_of(mover));
    next.add_digit(move.to(), digit_of(mover) - captured);
    return next;
  }

  // Neither appends the pass.
  void append_moves(Moves& moves) const { append(kPatternTables.moves[mover], moves); }
  void append_captures(Moves& moves) const { append(kPatternTables.captures[mover], moves); }

  bool operator==(const State&) const = default;

 private:
  void add_digit(int square, int digit) {
    for (const auto [line, place] : kCrossings[square]) {
      std::uint16_t& pattern = patterns[line];
      mobility.bytes -= kPatternTables.mobility[pattern].bytes;
      pattern = static_cast<std::uint16_t>(pattern + (digit * place));
      mobility.bytes += kPatternTables.mobility[pattern].bytes;
    }
  }

  // Writes every lane of every line and keeps those that are moves, so there is no branch.
  void append(const PatternTables::ListOfPattern& list_of, Moves& moves) const {
    using Lanes [[gnu::vector_size(sizeof(LineMoves))]] = std::uint16_t;
    const std::span lists(kPatternTables.lists);
    int size = moves.size();
#pragma GCC unroll 46
    for (int line = 0; line < kLineCount; ++line) {
      if (kLines[line].length == 1) continue;
      const LineMoves& list = lists[list_of[patterns[line]]];
      const int origin = kLines[line].origin;
      const Lanes codes =
          (std::bit_cast<Lanes>(list) * static_cast<std::uint16_t>(kLines[line].step)) +
          Move::between(origin, origin).code;
      std::memcpy(&moves[size], &codes, sizeof codes);
      size += list.size();
    }
    moves.resize(size);
  }
};

}  // namespace spar::loa
