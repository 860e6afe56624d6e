// Lines of Action, by Claude Soucie, as published by Sid Sackson in 1969. The options cover the
// points on which later rule sets differ; see docs/games.md.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/random.h"
#include "engine/games/loa/groups.h"
#include "engine/games/loa/state.h"
#include "engine/rules/rules.h"

namespace spar::loa {

class Rules {
 public:
  using State = loa::State;
  using Move = loa::Move;
  using Moves = loa::Moves;

  static std::vector<RuleOption> options();
  explicit Rules(const RuleValues& values);

  [[nodiscard]] State start() const;
  [[nodiscard]] DrawRules draw_rules() const { return draws_; }
  static Die die() { return kNoDie; }

  static std::uint64_t hash(const State& state) {
    return hash_of(state.own, state.enemy, state.mover);
  }
  static std::uint64_t symmetric_hash(const State& state);

  [[nodiscard]] Ending ending(const State& state) const {
    const Side moved = other(state.mover);
    const bool moved_connects = is_connected(state.enemy);
    const bool mover_connects = is_connected(state.own);
    if (moved_connects && mover_connects) {
      return {.result = mover_wins_both_ ? win_for(moved) : Result::kDraw, .cause = "both_connect"};
    }
    if (moved_connects || mover_connects) {
      return {.result = win_for(moved_connects ? moved : state.mover), .cause = "connection"};
    }
    if (no_move_loses_ && state.targets().any() == 0) {
      return {.result = win_for(moved), .cause = "no_move"};
    }
    return {};
  }

  static void legal_moves(const State& state, int /*face*/, Moves& moves) {
    state.for_each_move(state.targets(), [&](Move move) { moves.push_back(move); });
    if (moves.empty()) moves.push_back(kPass);
  }

  static int count_moves(const State& state, int /*face*/) {
    return std::max(state.targets().size(), 1);
  }

  static State play(const State& state, Move move) { return state.after(move); }

  // In notation.cpp.
  static std::string position_text(const State& state);
  static State parse_position(std::string_view text);
  static std::string move_text(const State& state, Move move);
  static std::string wire_text(const State& state, Move move);
  static Move parse_move(const State& state, const Moves& legal, std::string_view text);

 private:
  static std::uint64_t hash_of(Bits own, Bits enemy, Side mover) {
    return scramble(scramble(own) + enemy) ^ mover;
  }

  bool mover_wins_both_;
  bool no_move_loses_;
  bool scrambled_;
  DrawRules draws_;
};

}  // namespace spar::loa
