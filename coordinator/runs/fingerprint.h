#pragma once

#include <cstdint>

#include "coordinator/games.h"
#include "engine/input/words.h"
#include "engine/random.h"

namespace spar {

// Equal for games that repeat one another: the same start, the same opening turns in any order,
// and the same play from there.
inline std::uint64_t fingerprint(const PlayedGame& game) {
  std::uint64_t hash = derive(0, game.position);
  int ply = 0;
  for (const std::string_view turn : split_words(game.moves)) {
    hash = ply < game.opening_plies ? hash + derive(ply % 2, turn) : derive(hash, turn);
    ++ply;
  }
  return derive(hash, result_text(game.result));
}

}  // namespace spar
