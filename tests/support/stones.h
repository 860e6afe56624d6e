// The smallest game that has dice and passes.
#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "engine/base/input_error.h"
#include "engine/rules/board_of.h"
#include "engine/rules/move_list.h"

namespace spar {

// Whoever takes the last stone wins. Face T allows one or two, O one, and X none.
struct Stones {
  struct State {
    int left;
    Side mover;
  };
  using Move = int;
  using Moves = MoveList<int, 2>;
  static constexpr std::array<Face, 3> kFaces = {{{"X"}, {"O"}, {"T"}}};

  static State start() { return {.left = 3, .mover = kFirst}; }
  static Die die() { return kFaces; }
  static DrawRules draw_rules() { return {.max_plies = kMostPlies}; }
  static std::uint64_t hash(State state) { return (2 * state.left) + state.mover; }

  static Ending ending(State state) {
    return state.left > 0 ? Ending{} : Ending{win_for(other(state.mover)), "last_stone"};
  }
  static int count_moves(State state, int face) { return std::clamp(face, 1, state.left); }
  static void legal_moves(State state, int face, Moves& moves) {
    for (int take = std::min(face, 1); take <= std::min(face, state.left); ++take) {
      moves.push_back(take);
    }
  }
  static State play(State state, int take) { return {state.left - take, other(state.mover)}; }
  static std::string position_text(State state) { return std::to_string(state.left); }
  static State parse_position(std::string_view text) {
    return {std::stoi(std::string(text)), kFirst};
  }
  static std::string move_text(State /*state*/, int take) {
    return take == 0 ? "pass" : std::to_string(take);
  }
  static int parse_move(State state, const Moves& legal, std::string_view text) {
    for (const int take : legal) {
      if (move_text(state, take) == text) return take;
    }
    throw InputError("illegal move");
  }
};

// It has a referee, and no engine.
template <class Rules>
class RefereedGame final : public Game {
 public:
  [[nodiscard]] const GameInfo& info() const override { return info_; }
  [[nodiscard]] std::unique_ptr<Board> board(std::string_view position) const override {
    return std::make_unique<BoardOf<Rules>>(
        Rules(), position.empty() ? Rules::start() : Rules::parse_position(position));
  }
  [[nodiscard]] std::unique_ptr<Engine> engine(const BuiltIn& /*setting*/, const Limit& /*limit*/,
                                               Now /*now*/) const override {
    return nullptr;
  }
  void count_terms(const Board& /*board*/, std::span<double> /*terms*/) const override {}
  [[nodiscard]] bool is_quiet(const Board& /*board*/, int /*move*/) const override { return true; }

 private:
  GameInfo info_;
};

using StonesGame = RefereedGame<Stones>;

}  // namespace spar
