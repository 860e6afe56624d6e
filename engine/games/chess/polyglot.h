// Positions and moves as Polyglot books encode them. Boards are of chess or Chess960.
#pragma once

#include <cstdint>

#include "engine/rules/game.h"

namespace spar::chess {

std::uint64_t polyglot_key(const Board& board);

// Unlike a FEN of ours, a key has the file of a double step whenever a pawn stands beside it, even
// a pinned one. So the key of a position can depend on the move that led there.
std::uint64_t polyglot_key_after(const Board& board, int move);

std::uint16_t polyglot_move(const Board& board, int move);

}  // namespace spar::chess
