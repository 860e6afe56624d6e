#pragma once

#include <algorithm>

#include "engine/game/board_of.h"
#include "engine/game/game.h"
#include "engine/game/rules.h"
#include "engine/search/budget.h"
#include "engine/search/score.h"
#include "engine/search/tree_search.h"

namespace spar {

// Iterative deepening, for games without a die.
template <Rules R, Knowledge<R> K, class InstructionSet>
class Search final : public Engine {
 public:
  Search(const R& rules, const BuiltIn& setting, const Limit& limit, Now now)
      : constants_(setting.search),
        limit_(limit),
        now_(now),
        tree_(rules, setting, limit, budget_) {}

  Choice choose(const Board& any_board, Clock clock, const std::atomic<bool>& stop) override {
    const auto& board = dynamic_cast<const BoardOf<R>&>(any_board);
    budget_ = Budget(limit_, clock, constants_[kMovesAhead], now_, stop);
    tree_.start_from(board);

    int depth = 0;
    const auto choice = [&] {
      return Choice{.move = board.index_of(tree_.best().move),
                    .score = tree_.best().score,
                    .depth = depth,
                    .nodes = budget_.nodes()};
    };
    for (bool wavers = false; budget_.allows(depth + 1, wavers);) {
      const auto before = tree_.best().move;
      deepen_to(depth + 1);
      if (budget_.spent()) break;
      ++depth;
      show(choice());
      if (is_settled(depth)) break;
      wavers = tree_.best().move != before;
    }
    return choice();
  }

 private:
  // A narrow window around the last score makes for more cut-offs. It widens until it holds.
  void deepen_to(int depth) {
    constexpr int kWhole = 2 * kInfinity;
    int score = tree_.best().score;
    int width = depth < 4 || is_decisive(score) ? kWhole : constants_[kAspiration];
    int alpha = std::max(score - width, -kInfinity);
    int beta = std::min(score + width, kInfinity);
    while (true) {
      score = tree_.search_root(depth, alpha, beta);
      if (budget_.spent() || (alpha < score && score < beta)) return;
      width = is_decisive(score) ? kWhole : std::min(2 * width, kWhole);
      if (score <= alpha) alpha = std::max(score - width, -kInfinity);
      if (score >= beta) beta = std::min(score + width, kInfinity);
    }
  }

  // A forced win may hide a faster one, among moves that were searched less deeply. A few times
  // the depth rules that out, and costs little, as no line goes on beyond the known win.
  [[nodiscard]] bool is_settled(int depth) const {
    return depth >= 3 * (kWin - std::abs(tree_.best().score) - 1);
  }

  SearchConstants constants_;
  Limit limit_;
  Now now_;
  Budget budget_;  // Of the present call to choose().
  TreeSearch<R, K, InstructionSet> tree_;
};

}  // namespace spar
