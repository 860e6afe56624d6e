#pragma once

#include <cstdint>

#include "engine/game/rules.h"

namespace spar {

// Counts sequences of exactly `depth` plies, at least 1. A finished game has no moves, a pass is
// one, each distinct face counts apart, and draws by repetition or length are ignored.
template <Rules R>
std::uint64_t perft(const R& rules, const typename R::State& state, int depth) {
  if (rules.ending(state).over()) return 0;
  std::uint64_t leaves = 0;
  for (int face = 0; face < std::ssize(rules.die()); ++face) {
    if (depth == 1) {
      leaves += static_cast<std::uint64_t>(rules.count_moves(state, face));
      continue;
    }
    typename R::Moves moves;
    rules.legal_moves(state, face, moves);
    for (const auto move : moves) leaves += perft(rules, rules.play(state, move), depth - 1);
  }
  return leaves;
}

}  // namespace spar
