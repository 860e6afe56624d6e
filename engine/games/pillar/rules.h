// Pillar chess (Latypov, Gavrilov) by the rules of its codified relative Tavreli, and its two dice
// forms (Khaidarov, Latypov, Gavrilov). docs/games.md has the rules, and marks our choices.
#pragma once

#include <string>
#include <string_view>

#include "engine/games/pillar/moves.h"
#include "engine/games/pillar/state.h"
#include "engine/rules/rules.h"

namespace spar::pillar {

// A face allows the kinds that rank no higher. The small board has no bishops, and misses that
// turn. By the board's size, or 0 without a die, and by Kind.
inline constexpr auto kFacesAllowing = [] {
  std::array<std::array<Faces, 8>, 9> faces{};
  faces[0].fill(1);
  faces[6] = {0x3b, 0x3a, 0x38, 0x38, 0x30, 0x30, 0x20};
  faces[8] = {0x3f, 0x3e, 0x3c, 0x38, 0x30, 0x30, 0x20};
  return faces;
}();

class Rules {
 public:
  using State = pillar::State;
  using Move = Lift;
  using Moves = pillar::Moves;

  Rules(Variant variant, int max_plies) : variant_(variant), max_plies_(max_plies) {}

  [[nodiscard]] Die die() const {
    static constexpr std::array<Face, 6> kLarge = {{{"P"}, {"N"}, {"B"}, {"R"}, {"Q"}, {"K"}}};
    static constexpr std::array<Face, 6> kSmall = {{{"P"}, {"N"}, {"X"}, {"R"}, {"Q"}, {"K"}}};
    if (!variant_.has_die) return kNoDie;
    return variant_.size == 8 ? kLarge : kSmall;
  }

  [[nodiscard]] DrawRules draw_rules() const {
    return {.repetitions = variant_.has_check ? 3 : 0, .max_plies = max_plies_};
  }

  // The two sets of rights never share a square.
  static std::uint64_t hash(const State& state) {
    return state.towers.hash() ^ scramble(state.unmoved | state.en_passant) ^ state.mover;
  }

  static Ending ending(const State& state) {
    const Result lost = win_for(other(state.mover));
    if (state.king(state.mover) == 0) return {.result = lost, .cause = "king_covered"};
    if (!state.variant.has_check || has_plain_step(state) || MoveGenerator(state).any()) return {};
    if (state.is_checked) return {.result = lost, .cause = "checkmate"};
    return {.result = Result::kDraw, .cause = "stalemate"};
  }

  static void all_moves(const State& state, Moves& moves) {
    MoveGenerator(state).append_all(moves);
  }
  static Faces faces_of(const State& state, Lift move) {
    const int die = state.variant.has_die ? state.variant.size : 0;
    return kFacesAllowing[die][state.at(move.from).kind()];
  }
  static State play(const State& state, Lift move) { return state.after(move); }

  // In notation.cpp.
  [[nodiscard]] State start() const;
  static std::string position_text(const State& state);
  [[nodiscard]] State parse_position(std::string_view text) const;
  static std::string_view objection(const State& state, const Moves& legal, int from, int to);
  static std::string move_text(const State& state, Lift move);
  static Lift parse_move(const State& state, const Moves& legal, std::string_view text);

 private:
  Variant variant_;
  int max_plies_;
};

}  // namespace spar::pillar
