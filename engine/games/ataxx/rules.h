#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "engine/base/random.h"
#include "engine/games/ataxx/state.h"
#include "engine/rules/diagram.h"
#include "engine/rules/rules.h"

namespace spar::ataxx {

inline constexpr char kStone = 'S';  // In a diagram.

class Rules {
 public:
  using State = ataxx::State;
  using Move = ataxx::Move;
  using Moves = ataxx::Moves;

  explicit Rules(const RuleValues& values) : draws_{.max_plies = max_plies_of(values)} {}

  static State start();
  static Die die() { return kNoDie; }
  [[nodiscard]] DrawRules draw_rules() const { return draws_; }

  static std::uint64_t hash(const State& state) {
    return hash_words(state.sides, std::array<Bits, 2>{state.gaps, state.mover});
  }

  // Two reflections in turn give all eight images of a square board.
  static std::uint64_t symmetric_hash(State state) {
    std::uint64_t least = hash(state);
    for (int image = 1; image < 8; ++image) {
      for (Bits* set : {&state.sides[kFirst], &state.sides[kSecond], &state.gaps})
        *set = image % 2 == 0 ? transpose(*set) : south(flip_ranks(*set));
      least = std::min(least, hash(state));
    }
    return least;
  }

  static Ending ending(const State& state) {
    constexpr int kMostQuietPlies = 100;
    if (state.sides[kFirst] == 0 || state.sides[kSecond] == 0 ||
        (within_two(state.stones()) & state.empty()) == 0) {
      const int lead = count(state.sides[kFirst]) - count(state.sides[kSecond]);
      return {.result = lead == 0 ? Result::kDraw : win_for(lead > 0 ? kFirst : kSecond),
              .cause = "stones"};
    }
    if (state.quiet_plies < kMostQuietPlies) return {};
    return {.result = Result::kDraw, .cause = "quiet_moves"};
  }

  static void legal_moves(const State& state, int /*face*/, Moves& moves) {
    const Bits own = state.sides[state.mover];
    for (const int to : SquaresOf(within_one(own) & state.empty()))
      moves.push_back(Move::of(Move::kNowhere, to));
    for (const int from : SquaresOf(own & within_two(state.empty()))) {
      for (const int to : SquaresOf(jumps_from(from) & state.empty()))
        moves.push_back(Move::of(from, to));
    }
    if (moves.empty()) moves.push_back({});
  }

  static State play(const State& state, Move move) {
    const Side mover = state.mover;
    State next = state;
    next.quiet_plies = move.is_single() ? 0 : state.quiet_plies + 1;
    next.move_number += mover;
    next.mover = other(mover);
    if (move == Move{}) return next;
    const Bits flipped = within_one(bit(move.to)) & state.sides[other(mover)];
    next.sides[mover] ^= ((bit(move.from) | bit(move.to)) & kBoard) | flipped;
    next.sides[other(mover)] ^= flipped;
    return next;
  }

  // Ataxx's own FEN: "x5o/7/7/7/7/7/o5x x 0 1", with '-' for a gap.
  static std::string position_text(const State& state);
  static State parse_position(std::string_view text);
  static Diagram diagram(const State& state);

  // "g2", "a1c3", and "0000" for the pass.
  static std::string move_text(const State& state, Move move);
  // Also reads "pass", "a1-c3", and a single move with a square that it comes from.
  static Move parse_move(const State& state, const Moves& legal, std::string_view text);

 private:
  DrawRules draws_;
};

}  // namespace spar::ataxx
