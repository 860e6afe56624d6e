// Dual chess: our reconstruction from a short description by Gavrilov and Elkin. See docs/games.md.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/base/random.h"
#include "engine/rules/attacks.h"
#include "engine/rules/lift.h"
#include "engine/rules/move_list.h"
#include "engine/rules/rules.h"

namespace spar::dual {

inline constexpr int kTallest = 5;

// A square can be reached by 4 lifts from each of 8 knight's leaps, 3 from each of 4 diagonals,
// 2 from each of 4 lines, 7 more as a pawn, and by breeding: 60 in all. A king has fewer.
using Moves = MoveList<Lift, std::size_t{60} * kSquares>;

// Tokens are all alike, so a tower is its height: above[n] holds the towers of more than n.
struct State {
  std::array<Bits, 2> sides{};
  std::array<Bits, kTallest> above{};
  Side mover = kFirst;

  [[nodiscard]] Bits occupied() const { return sides[kFirst] | sides[kSecond]; }
  [[nodiscard]] Bits king(Side side) const { return sides[side] & ~above[0]; }

  // 0 for a king.
  [[nodiscard]] int height(int square) const {
    int tokens = 0;
    for (const Bits towers : above) tokens += has(towers, square) ? 1 : 0;
    return tokens;
  }

  void set_height(int square, int tokens) {
    for (int n = 0; n < kTallest; ++n)
      above[n] = (above[n] & ~bit(square)) | (tokens > n ? bit(square) : 0);
  }

  // The towers of five in the enemy's half.
  [[nodiscard]] Bits breeders(Side side) const {
    constexpr Bits kUpperHalf = ~Bits{0} << 32;
    return sides[side] & above.back() & (side == kFirst ? kUpperHalf : ~kUpperHalf);
  }

  // What a lift of `count` attacks, beyond what a smaller one does and a pawn's captures.
  [[nodiscard]] Bits new_power(int from, int count) const {
    if (count == 2) return kKnightLeaps[from];
    if (count == 3) return bishop_attacks(from, occupied());
    return count == 4 ? rook_attacks(from, occupied()) : 0;
  }

  // The towers of `side` from which some lift attacks `square`, and its king if that does.
  [[nodiscard]] Bits attackers(int square, Side side) const {
    return sides[side] &
           ((pawn_attacks(other(side), bit(square)) & above[0]) |
            (new_power(square, 2) & above[1]) | (new_power(square, 3) & above[2]) |
            (new_power(square, 4) & above[3]) | (neighbours(bit(square)) & ~above[0]));
  }
};

class Rules {
 public:
  using State = dual::State;
  using Move = Lift;
  using Moves = dual::Moves;

  explicit Rules(const RuleValues& values) : max_plies_(max_plies_of(values)) {}

  static Die die() { return kNoDie; }
  [[nodiscard]] DrawRules draw_rules() const { return {.repetitions = 3, .max_plies = max_plies_}; }

  static std::uint64_t hash(const State& state) {
    return hash_words(state.sides, state.above) ^ state.mover;
  }

  static Ending ending(const State& state) {
    if (state.king(state.mover) != 0) return {};
    return {.result = win_for(other(state.mover)), .cause = "king_captured"};
  }

  static void legal_moves(const State& state, int /*face*/, Moves& moves) {
    const Bits own = state.sides[state.mover];
    const Bits enemy = state.sides[other(state.mover)];
    const Bits king = state.king(state.mover);
    for (const int to : SquaresOf(neighbours(king) & ~own))
      moves.push_back(Lift::of(std::countr_zero(king), to));
    for (const int to : SquaresOf(neighbours(state.breeders(state.mover)) & ~state.occupied()))
      moves.push_back(Lift::of(to, to));

    for (const int from : SquaresOf(own & ~king)) {
      Bits reach =
          (ahead(state.mover, bit(from)) & ~enemy) | (pawn_attacks(state.mover, bit(from)) & enemy);
      for (int count = 1, height = state.height(from); count <= height; ++count) {
        reach |= state.new_power(from, count);
        const Bits full = king | (own & state.above[kTallest - count]);
        moves.append(reach & ~full, [&](int to) { return Lift::of(from, to, count); });
      }
    }
    if (moves.empty()) moves.push_back({});
  }

  static State play(const State& state, Lift move) {
    State next = state;
    next.mover = other(state.mover);
    if (move.count == 0) return next;
    const int height = state.height(move.from);
    const bool joins = has(state.sides[state.mover], move.to);
    if (move.count >= height) next.sides[state.mover] &= ~bit(move.from);
    next.sides[state.mover] |= bit(move.to);
    next.sides[next.mover] &= ~bit(move.to);
    next.set_height(move.from, height - move.count);
    const bool by_king = has(state.king(state.mover), move.from);
    next.set_height(move.to, by_king ? 0 : move.count + (joins ? state.height(move.to) : 0));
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

}  // namespace spar::dual
