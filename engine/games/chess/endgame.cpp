#include "engine/games/chess/endgame.h"

#include "engine/games/chess/rules.h"
#include "engine/rules/board_of.h"

namespace spar::chess {

bool is_in_tablebases(const Board& board, int men) {
  if (men == 0) return false;
  const State& state = board_as<Rules>(board).state();
  return count(state.occupied()) <= men && state.quiet_plies == 0 && state.castling == 0;
}

}  // namespace spar::chess
