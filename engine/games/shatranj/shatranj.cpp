#include "engine/games/shatranj/shatranj.h"

#include "engine/games/shatranj/terms.h"
#include "engine/search/game_of.h"
#include "tuned/shatranj-dice.h"

namespace spar::shatranj {
namespace {

// The die shows the same.
constexpr auto kPieces = std::to_array<Symbol>({
    {'P', "pawn", "♟"},
    {'R', "rook", "♜"},
    {'N', "knight", "♞"},
    {'A', "alfil", "♝"},
    {'F', "fers", "♛"},
    {'K', "king", "♚"},
});

constexpr std::string_view kHowToPlay =
    "Capture the king, or all else that the enemy has; there is no check. Only the kind of piece "
    "that the die shows may move. The alfil leaps two squares diagonally, and the fers steps "
    "one. Pawns have no double step, and promote to a fers.";

}  // namespace

GameInfo game_info() {
  return {.name = "shatranj-dice",
          .title = "Shatranj with a die",
          .rules_source = "historical pieces and die, with some choices of ours",
          .presentation = {.how_to_play = kHowToPlay, .pieces = kPieces, .faces = kPieces},
          .rules = {max_plies_option("400")},
          .weights = weight_info(),
          .tuned = tuned::kShatranjDice,
          .search = {{kQuiescencePlies, 1}},
          .random_plies = 4,
          .luck_worth = 6.5,
          .bench_depth = 6,
          .make = GameOf<Rules, Evaluator>::make};
}

}  // namespace spar::shatranj
