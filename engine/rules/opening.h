#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "engine/base/random.h"
#include "engine/rules/game.h"

namespace spar {

// How a game begins: a position, given turns, then random ones.
struct Opening {
  std::string position;  // Empty for the start.
  std::string moves;     // Turns, with spaces between them.
  int random_plies = 0;
  std::uint64_t seed = 0;  // Of the random turns, and of the dice for the whole game.
};

struct OpenedGame {
  std::unique_ptr<Board> board;
  std::string moves;  // The turns so far, in standard notation.
};

// Chooses a random turn's move, on a board that is rolled.
using DrawMove = std::function<int(const Board&, Random&)>;

// Plays the opening. Without `draw`, every legal move is equally likely. Random turns that end the
// game are drawn again, a bounded number of times, so the board may be finished only if few lines
// last that long. Throws InputError.
OpenedGame open_game(const Game& game, const Opening& opening, const DrawMove& draw = {});

// The canonical text of a position; empty for a game's only start. Throws InputError.
std::string standard_position(const Game& game, std::string_view position);

}  // namespace spar
