#pragma once

#include <cstdint>
#include <functional>

#include "engine/base/instruction_set.h"
#include "engine/rules/rules.h"

namespace spar {

template <Rules R, class InstructionSet>
class Perft {
 public:
  static std::uint64_t count(const R& rules, const R::State& state, int depth) {
    if (depth == 1) return last_ply(rules, state);
    return InstructionSet::template call<expand>(std::cref(rules), std::cref(state), depth);
  }

 private:
  // Bulk counting: the moves of the last ply are not played.
  static std::uint64_t last_ply(const R& rules, const R::State& state) {
    if (rules.ending(state).over()) return 0;
    std::uint64_t leaves = 0;
    for (int face = 0; face < std::ssize(rules.die()); ++face) {
      if constexpr (requires { rules.count_moves(state, face); }) {
        leaves += rules.count_moves(state, face);
      } else {
        typename R::Moves moves;
        legal_moves(rules, state, face, moves);
        leaves += moves.size();
      }
    }
    return leaves;
  }

  static std::uint64_t expand(const R& rules, const R::State& state, int depth) {
    if (rules.ending(state).over()) return 0;
    std::uint64_t leaves = 0;
    for (int face = 0; face < std::ssize(rules.die()); ++face) {
      typename R::Moves moves;
      legal_moves(rules, state, face, moves);
      for (const auto move : moves) leaves += count(rules, rules.play(state, move), depth - 1);
    }
    return leaves;
  }
};

// Counts sequences of exactly `depth` plies, at least 1. A finished game has no moves, a pass is
// one, each distinct face counts apart, and draws by repetition or length are ignored.
template <Rules R>
std::uint64_t perft(const R& rules, const typename R::State& state, int depth) {
  return with_instruction_set(
      [&]<class Set>(Set /*set*/) { return Perft<R, Set>::count(rules, state, depth); });
}

}  // namespace spar
