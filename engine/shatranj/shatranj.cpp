#include "engine/shatranj/shatranj.h"

#include "engine/game/game_of.h"
#include "engine/shatranj/terms.h"
#include "tuned/shatranj-dice.h"

namespace spar::shatranj {
namespace {

// The die shows the same.
constexpr auto kPieces = std::to_array<Symbol>({{'P', "pawn", "♟"},
                                                {'R', "rook", "♜"},
                                                {'N', "knight", "♞"},
                                                {'A', "alfil", "♝"},
                                                {'F', "fers", "♛"},
                                                {'K', "king", "♚"}});

}  // namespace

GameInfo game_info() {
  return {
      .name = "shatranj-dice",
      .title = "Shatranj with a die",
      .rules_source = "historical pieces and die, with some choices of ours",
      .look =
          {.how_to_play =
               "Capture the king, or all else that the enemy has; there is no check. Only the kind "
               "of piece that the die shows may move. The alfil leaps two squares diagonally, and "
               "the fers steps one. Pawns have no double step, and promote to a fers.",
           .pieces = kPieces,
           .faces = kPieces},
      .rules = {max_plies_option("400")},
      .weights = kWeightInfo,
      .tuned = tuned::kShatranjDice,
      .search = {{kQuiescencePlies, 1}},
      .random_plies = 4,
      .bench_depth = 6,
      .make = GameOf<Rules, Knowledge>::make};
}

}  // namespace spar::shatranj
