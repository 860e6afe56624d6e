// Bashni, or tower draughts, by its published rules; and citadel, our reconstruction of a form with
// an arrow die (Latypov, Gavrilov). See docs/games.md.
#pragma once

#include <string>
#include <string_view>

#include "engine/games/bashni/moves.h"
#include "engine/rules/rules.h"

namespace spar::bashni {

class Rules {
 public:
  using State = bashni::State;
  using Move = bashni::Move;
  using Moves = bashni::Moves;

  Rules(bool has_die, int max_plies) : has_die_(has_die), max_plies_(max_plies) {}

  [[nodiscard]] Die die() const {
    static constexpr std::array<Face, 3> kArrows = {{{"L"}, {"R"}, {"A"}}};
    return has_die_ ? Die(kArrows) : Die(kNoDie);
  }

  [[nodiscard]] DrawRules draw_rules() const {
    return {.repetitions = has_die_ ? 0 : 3, .max_plies = max_plies_};
  }

  static std::uint64_t hash(const State& state) { return state.towers_hash ^ state.mover; }

  static Ending ending(const State& state) {
    Bits steps = 0;
#pragma GCC unroll 4
    for (const Direction direction : kDiagonals) steps |= state.steps(state.mover, direction);
    if (steps != 0 || state.victims != 0) return {};
    return {.result = win_for(other(state.mover)), .cause = "no_move"};
  }

  static void all_moves(const State& state, Moves& moves) { append_moves(state, moves); }

  static Faces faces_of(const State& state, Move move) {
    if (!state.has_die) return 1;
    if (move.jumps() > 0) return 0b111;
    return file_of(move.to()) < file_of(move.from()) ? 0b101 : 0b110;
  }

  [[nodiscard]] int count_moves(const State& state, int face) const {
    if (!has_die_) return bashni::count_moves(state);
    Moves moves;
    legal_moves(*this, state, face, moves);
    return moves.size();
  }

  static State play(const State& state, Move move) { return state.after(move); }

  // In notation.cpp.
  [[nodiscard]] State start() const;
  static std::string position_text(const State& state);
  [[nodiscard]] State parse_position(std::string_view text) const;
  static std::string_view objection(const State& state, const Moves& legal, int from, int to);
  static std::string move_text(const State& state, Move move);
  static Move parse_move(const State& state, const Moves& legal, std::string_view text);

 private:
  bool has_die_;
  int max_plies_;
};

}  // namespace spar::bashni
