#include "engine/games/dual/dual.h"

#include "engine/games/dual/terms.h"
#include "engine/search/game_of.h"
#include "tuned/dual.h"

namespace spar::dual {
namespace {

constexpr auto kPieces = std::to_array<Symbol>({{'T', "token"}, {'K', "king", "♚"}});

constexpr std::string_view kHowToPlay =
    "Capture the king. Lift any number of tokens from a tower: one moves as a pawn, two also as "
    "a knight, three also as a bishop, and four or five also as a rook. They join your own "
    "towers, up to five high, and remove the enemy's whole. In the enemy's half, a tower of five "
    "may instead breed a token on an empty square beside it.";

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
