#include "engine/games/shatranj/shatranj.h"

#include "engine/games/shatranj/terms.h"
#include "engine/search/game_of.h"
#include "tuned/shatranj-dice.h"

namespace spar::shatranj {
namespace {

constexpr auto kPieces = std::to_array<Symbol>({
    {'P', "pawn", "♟",
     "steps forward onto an empty square, or diagonally forward to capture, and becomes a fers on "
     "the far row"},
    kRookSymbol,
    kKnightSymbol,
    {'A', "alfil", "♝", "leaps exactly two squares diagonally, over anything"},
    {'F', "fers", "♛", "steps one square diagonally"},
    kKingSymbol,
});

constexpr auto kFaces = std::to_array<Symbol>({
    {'P', "only pawns move", "♟"},
    {'R', "only rooks move", "♜"},
    {'N', "only knights move", "♞"},
    {'A', "only alfils move", "♝"},
    {'F', "only a fers moves", "♛"},
    {'K', "only the king moves", "♚"},
});

constexpr std::string_view kHowToPlay =
    "You win by capturing the enemy king, or all the enemy's other pieces. Nothing warns you "
    "when your king is attacked.\n"
    "White begins. Each turn starts with a roll of the die, and you must move one piece of the "
    "kind that it shows, or pass if none can move. A piece cannot land on one of its own side. "
    "It captures an enemy piece by landing on it, which removes that.";

}  // namespace

GameInfo game_info() {
  return {.name = "shatranj-dice",
          .title = "Shatranj with a die",
          .rules_source = "historical pieces and die, with some choices of ours",
          .presentation = {.how_to_play = kHowToPlay, .pieces = kPieces, .faces = kFaces},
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
