// A game whose values are known, to see what a study of its openings gets right.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "engine/base/random.h"
#include "engine/rules/board_of.h"
#include "engine/rules/move_list.h"

namespace spar {

// Every position has the moves 0 to 7, and no two lines meet. A position is its tree's number.
struct MadeUp {
  static constexpr int kWidth = 8;
  static constexpr int kPlies = 4;

  struct State {
    std::uint64_t id;
    Side mover;
    int ply;
    double lead;  // The log-odds that the first player wins, if no later move changes them.
  };
  using Move = int;
  using Moves = MoveList<int, kWidth>;
  static constexpr std::array<Face, 1> kFaces = {{{""}}};

  static State parse_position(std::string_view text) { return {derive(1, text), kFirst, 0, 0}; }
  static State start() { return parse_position(""); }
  static Die die() { return kFaces; }
  static DrawRules draw_rules() { return {.max_plies = kMostPlies}; }
  static std::uint64_t hash(State state) { return state.id; }
  static Ending ending(State /*state*/) { return {}; }
  static int count_moves(State /*state*/, int /*face*/) { return kWidth; }
  static void legal_moves(State /*state*/, int /*face*/, Moves& moves) {
    for (int move = 0; move < kWidth; ++move) moves.push_back(move);
  }
  // A move is worth up to 10 points of the score, either way.
  static State play(State state, int move) {
    const std::uint64_t id = derive(state.id, move);
    return {id, other(state.mover), state.ply + 1,
            state.lead + (0.8 * (Random(id).fraction() - 0.5))};
  }
  static std::string position_text(State state) { return std::to_string(state.id); }
  static std::string move_text(State /*state*/, int move) { return std::to_string(move); }
  static int parse_move(State /*state*/, const Moves& /*legal*/, std::string_view text) {
    return text[0] - '0';
  }

  static double chance(State state) { return 1 / (1 + std::exp(-state.lead)); }

  // The first player's expected score if the moves up to kPlies are random,
  static double mean_value(State state) {
    if (state.ply == kPlies) return chance(state);
    double sum = 0;
    for (int move = 0; move < kWidth; ++move) sum += mean_value(play(state, move));
    return sum / kWidth;
  }

  // and if they are the best.
  static double best_value(State state) {
    if (state.ply == kPlies) return chance(state);
    double best = state.mover == kFirst ? 0 : 1;
    for (int move = 0; move < kWidth; ++move) {
      const double value = best_value(play(state, move));
      best = state.mover == kFirst ? std::max(best, value) : std::min(best, value);
    }
    return best;
  }

  static Result play_out(State state, Random& random) {
    while (state.ply < kPlies) state = play(state, random.below(kWidth));
    return win_for(random.fraction() < chance(state) ? kFirst : kSecond);
  }
};

}  // namespace spar
