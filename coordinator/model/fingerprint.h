#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "coordinator/model/games.h"
#include "engine/base/words.h"

namespace spar {

// Equal for the same start and the same opening turns, in any order.
inline std::uint64_t opening_fingerprint(const PlayedGame& game) {
  std::uint64_t hash = derive(0, game.position);
  std::string_view turns = game.moves;
  for (int ply = 0; ply < game.opening_plies; ++ply) hash += derive(ply % 2, take_word(turns));
  return hash;
}

// Equal for games that repeat one another: such an opening, and the same play from there.
inline std::uint64_t fingerprint(const PlayedGame& game) {
  std::string_view play = game.moves;
  for (int ply = 0; ply < game.opening_plies; ++ply)
    play.remove_prefix(std::min(play.find(' '), play.size() - 1) + 1);
  return derive(derive(opening_fingerprint(game), play), result_text(game.result));
}

// What a run's digest takes of each game.
inline std::string digest_text(const PlayedGame& game) {
  return fmt::format("{}\n{}\n{}\n", game.position, game.moves, result_text(game.result));
}

}  // namespace spar
