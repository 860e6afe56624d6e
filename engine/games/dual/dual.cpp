#include "engine/games/dual/dual.h"

#include "engine/games/dual/terms.h"
#include "engine/search/game_of.h"
#include "tuned/dual.h"

namespace spar::dual {
namespace {

constexpr auto kPieces = std::to_array<Symbol>({
    {'T', "token", "",
     "steps forward, or diagonally forward onto an enemy. Two together may also leap two squares "
     "straight and one aside; three may also slide diagonally; and four or five also along a row "
     "or column. Slides cannot pass a piece"},
    {'K', "king", "♚", "steps one square in any direction, and is never part of a tower"},
});

constexpr std::string_view kHowToPlay =
    "You win by capturing the enemy king. White begins.\n"
    "Tokens on one square make a tower. On a turn, move your king, or lift any number of tokens "
    "from one tower: the more you lift, the more ways they can move. Landing on your own tower "
    "joins it, up to five high. Landing on an enemy removes all that stands there.\n"
    "In the enemy's half, a tower of five may breed instead: a new token appears on an empty "
    "square that touches it. A side that cannot move passes, and a position that comes up three "
    "times is a draw.";

constexpr auto kSearch = std::to_array<ConstantOverride>({
    {kQuiescencePlies, 4},
    {kMoveScoreScale, 80},
    {kHistoryRate, 50},
    {kForcedExtension, 8},
    {kHistoryPenalty, 0},
    {kReverseFutilityMargin, 190},
    {kFutilityMargin, 110},
    {kSureMoves, 8},
    {kReductionMerit, 60},
    {kGainRate, 140},
});

}  // namespace

GameInfo game_info() {
  return {.name = "dual",
          .title = "Dual chess",
          .rules_source = "a reconstruction from a short description (Gavrilov, Elkin)",
          .presentation = {.how_to_play = kHowToPlay, .pieces = kPieces},
          .rules = {max_plies_option("400")},
          .weights = weight_info(),
          .tuned = tuned::kDual,
          .search = {kSearch.begin(), kSearch.end()},
          .random_plies = 8,
          .bench_depth = 6,
          .make = GameOf<Rules, Evaluator>::make};
}

}  // namespace spar::dual
