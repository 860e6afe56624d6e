// Shatranj with a die: the historical pieces and die, with the choices that docs/games.md marks.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/base/random.h"
#include "engine/rules/attacks.h"
#include "engine/rules/lift.h"
#include "engine/rules/move_list.h"
#include "engine/rules/rules.h"

namespace spar::shatranj {

// In the order of the die's faces.
enum Kind : std::uint8_t { kPawn, kRook, kKnight, kAlfil, kFers, kKing, kKinds };

inline constexpr int kMostPieces = 16;
inline constexpr auto kAlfilLeaps = leaps(2, 2);
inline constexpr auto kFersSteps = leaps(1, 1);

// No piece has more than a rook's 14 moves. The king's 8 leave room for the pass.
using Moves = MoveList<Lift, std::size_t{kMostPieces} * 14>;

inline Bits attacks_of(Kind kind, Side side, int from, Bits occupied) {
  switch (kind) {
    case kPawn:
      return pawn_attacks(side, bit(from));
    case kRook:
      return rook_attacks(from, occupied);
    case kKnight:
      return kKnightLeaps[from];
    case kAlfil:
      return kAlfilLeaps[from];
    case kFers:
      return kFersSteps[from];
    default:
      return king_steps(from);
  }
}

struct State {
  std::array<Bits, 2> sides{};
  std::array<Bits, kKinds> kinds{};
  Side mover = kFirst;

  [[nodiscard]] Bits occupied() const { return sides[kFirst] | sides[kSecond]; }
  [[nodiscard]] Bits king(Side side) const { return sides[side] & kinds[kKing]; }

  // Of an occupied square.
  [[nodiscard]] Kind kind_at(int square) const {
    int found = 0;
    for (int kind = 1; kind < kKinds; ++kind) found += has(kinds[kind], square) ? kind : 0;
    return static_cast<Kind>(found);
  }

  // The moves onto `wanted` squares.
  void append_moves(Bits wanted, Moves& moves) const {
#pragma GCC unroll 6
    for (const Kind kind : {kPawn, kRook, kKnight, kAlfil, kFers, kKing}) {
      for (const int from : SquaresOf(sides[mover] & kinds[kind])) {
        Bits targets = attacks_of(kind, mover, from, occupied()) & ~sides[mover];
        if (kind == kPawn)
          targets = (targets & occupied()) | (ahead(mover, bit(from)) & ~occupied());
        moves.append(targets & wanted, [&](int to) { return Lift::of(from, to); });
      }
    }
  }
};

class Rules {
 public:
  using State = shatranj::State;
  using Move = Lift;
  using Moves = shatranj::Moves;

  explicit Rules(const RuleValues& values) : max_plies_(max_plies_of(values)) {}

  static Die die() {
    static constexpr std::array<Face, kKinds> kFaces = {{{"P"}, {"R"}, {"N"}, {"A"}, {"F"}, {"K"}}};
    return kFaces;
  }

  [[nodiscard]] DrawRules draw_rules() const { return {.max_plies = max_plies_}; }

  static std::uint64_t hash(const State& state) {
    return hash_words(state.sides, state.kinds) ^ state.mover;
  }

  static Ending ending(const State& state) {
    const Bits king = state.king(state.mover);
    if (king != 0 && king != state.sides[state.mover]) return {};
    return {.result = win_for(other(state.mover)),
            .cause = king == 0 ? "king_captured" : "bare_king"};
  }

  static void all_moves(const State& state, Moves& moves) { state.append_moves(~Bits{0}, moves); }
  static Faces faces_of(const State& state, Lift move) {
    return face_bit(state.kind_at(move.from));
  }

  static State play(const State& state, Lift move) {
    State next = state;
    next.mover = other(state.mover);
    if (move.count == 0) return next;
    const Kind kind = state.kind_at(move.from);
    const Bits both = bit(move.from) | bit(move.to);
    for (Bits& set : next.sides) set &= ~both;
    for (Bits& set : next.kinds) set &= ~both;
    next.sides[state.mover] |= bit(move.to);
    next.kinds[kind == kPawn && has(kRank1 | kRank8, move.to) ? kFers : kind] |= bit(move.to);
    return next;
  }

  // In notation.cpp.
  static State start();
  static std::string position_text(const State& state);
  static State parse_position(std::string_view text);
  static std::string move_text(const State& state, Lift move);
  static Lift parse_move(const State& state, const Moves& legal, std::string_view text);

 private:
  int max_plies_;
};

}  // namespace spar::shatranj
