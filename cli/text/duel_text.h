// What `spar play` prints.
#pragma once

#include <string>

#include "engine/game/game.h"

namespace spar {

// The game's rules in short, its letters, and what the person can type.
std::string duel_help_text(const GameInfo& game, Side person);

// As the person sits. With colour, their pieces and the engine's stand out.
std::string duel_board_text(const Board& board, Side person, bool with_colour);

// "N (pawns and knights move)"; empty without a die.
std::string roll_text(const Board& board, const Look& look);
std::string legal_moves_text(const Board& board);
std::string duel_end_text(Ending ending, Side person);

}  // namespace spar
