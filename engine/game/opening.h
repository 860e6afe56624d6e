#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "engine/game/game.h"

namespace spar {

// How a game begins: a position, given turns, then random ones.
struct Opening {
  std::string position;  // Empty for the start.
  std::string moves;     // Turns, with spaces between them.
  int random_plies = 0;
  std::uint64_t seed = 0;  // Of the random turns, and of the dice for the whole game.
};

// Keeps random turns sensible: each is one of the `among` moves that `weights` rate best.
struct Guide {
  int among = 0;  // 0 for any legal move.
  Weights weights;
};

struct OpenedGame {
  std::unique_ptr<Board> board;
  std::string moves;  // The turns so far, in standard notation.
};

// Plays the opening. Random turns that end the game are drawn again, a bounded number of times,
// so the board may be finished only if few lines last that long. Throws InputError.
OpenedGame open_game(const Game& game, const Opening& opening, const Guide& guide = {});

// The one text of a position, which for the start is empty. Throws InputError.
std::string standard_position(const Game& game, std::string_view position);

}  // namespace spar
