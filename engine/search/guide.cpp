#include "engine/search/guide.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/search/position_scorer.h"

namespace spar {
namespace {

// Each move is scored by a search to this limit, and may trail the best by this margin. A narrower
// margin leaves few openings: at 30, Lines of Action has one.
constexpr Limit kGuideLimit{.depth = 1};
constexpr int kGuideMargin = 150;

int draw_good_move(const Board& board, int among, PositionScorer& scorer, Random& random) {
  if (board.legal_count() == 1) return 0;
  std::vector<std::pair<int, int>> ranked;
  ranked.reserve(board.legal_count());
  for (int move = 0; move < board.legal_count(); ++move) {
    const auto next = board.clone();
    next->play(move);
    ranked.emplace_back(-scorer.score(*next), move);
  }
  std::ranges::sort(ranked, std::greater());
  const auto good = std::ranges::count_if(
      ranked, [&](const auto& rated) { return rated.first >= ranked[0].first - kGuideMargin; });
  return ranked[random.below(std::min(among, static_cast<int>(good)))].second;
}

}  // namespace

OpenedGame open_game(const Game& game, const Opening& opening, const Guide& guide) {
  if (guide.among == 0 || opening.random_plies == 0) return open_game(game, opening);
  PositionScorer scorer(game.info(), guide.rules, guide.weights, kGuideLimit);
  return open_game(game, opening, [&](const Board& board, Random& random) {
    return draw_good_move(board, guide.among, scorer, random);
  });
}

}  // namespace spar
