#pragma once

#include "engine/rules/game.h"

namespace spar::chess {

inline constexpr int kFewestTablebaseMen = 3;
inline constexpr int kMostTablebaseMen = 7;

// Whether tablebases of up to `men` decide the game here. Their results hold just after a capture
// or pawn move, when nobody may castle. `board` is of chess or Chess960, unless `men` is 0.
bool is_in_tablebases(const Board& board, int men);

}  // namespace spar::chess
