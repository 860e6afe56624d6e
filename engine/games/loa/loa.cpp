#include "engine/games/loa/loa.h"

#include "engine/games/loa/evaluator.h"
#include "engine/games/loa/rules.h"
#include "engine/search/game_of.h"
#include "tuned/loa.h"

namespace spar::loa {
namespace {

constexpr auto kSymbols = std::to_array<Symbol>(
    {{'L', "piece", "",
      "goes straight or diagonally by exactly as many squares as there are pieces, of both "
      "colours, on that whole line, and may jump your pieces but not the enemy's"}});

constexpr std::string_view kHowToPlay =
    "You win by joining all your pieces into one group, in which each touches another, by a "
    "side or a corner. If a move joins both sides at once, or a position comes up twice, it is "
    "a draw.\n"
    "Black begins, and each turn moves one piece. It cannot land on one of its own side. If it "
    "lands on an enemy piece, that is removed, which leaves the enemy fewer to join. A side "
    "that cannot move passes.";

constexpr auto kSearch = std::to_array<ConstantOverride>({
    {kQuiescencePlies, 2},
    {kKillerMerit, 112},
    {kSecondKillerMerit, 0},
    {kMoveScoreScale, 100},
    {kHistoryRate, 35},
    {kHistoryPenalty, 25},
    {kAspiration, 47},
    {kReverseFutilityMargin, 97},
    {kFutilityMargin, 80},
    {kSureMoves, 3},
    {kLateMoves, 4},
    {kReduction, 56},
    {kReductionMerit, 56},
    {kReductionAtCut, 54},
});

}  // namespace

GameInfo game_info() {
  return {.name = "loa",
          .title = "Lines of Action",
          .rules_source = "published rules (Soucie; Sackson 1969)",
          .presentation = {.how_to_play = kHowToPlay,
                           .black = kFirst,
                           .pieces = kSymbols,
                           .table_square = fold},
          .rules = Rules::options(),
          .weights = weight_info(),
          .tuned = tuned::kLoa,
          .search = {kSearch.begin(), kSearch.end()},
          .random_plies = 8,
          .bench_depth = 5,
          .bench_games = 400,
          .make = GameOf<Rules, Evaluator>::make};
}

}  // namespace spar::loa
