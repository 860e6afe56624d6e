#pragma once

#include <algorithm>
#include <cstddef>

#include "engine/rules/board_of.h"
#include "engine/search/budget.h"
#include "engine/search/evaluator.h"
#include "engine/search/score.h"
#include "engine/search/tree_search.h"

namespace spar {

// Iterative deepening, for games without a die.
template <Rules R, Evaluator<R> K, class InstructionSet>
class Search final : public Engine {
 public:
  Search(const R& rules, const BuiltIn& setting, const Limit& limit, Now now)
      : aspiration_(setting.search[kAspiration]),
        budget_(limit, setting.search[kMovesAhead], now),
        tree_(rules, setting, limit, budget_) {
    static_assert(alignof(Search) <= alignof(std::max_align_t), "aligned new fragments the heap");
  }

  SearchResult search(const Board& any_board, std::span<const int> root_moves, Clock clock,
                      const std::atomic<bool>& stop, const OnIteration& report) override {
    const auto& board = board_as<R>(any_board);
    budget_.start(clock, stop);
    tree_.start_from(board, root_moves);

    int depth = 0;
    const auto result = [&] {
      return SearchResult{.move = board.index_of(tree_.best().move),
                          .score = tree_.best().score,
                          .depth = depth,
                          .nodes = budget_.nodes()};
    };
    for (bool best_move_changed = false; budget_.allows(depth + 1, best_move_changed);) {
      const auto before = tree_.best().move;
      deepen_to(depth + 1);
      if (budget_.spent()) break;
      ++depth;
      report(result());
      if (is_settled(depth)) break;
      best_move_changed = tree_.best().move != before;
    }
    return result();
  }

 private:
  // Aspiration windows: a narrow window around the last score widens until the score is inside.
  void deepen_to(int depth) {
    constexpr int kWhole = 2 * kInfinity;
    int score = tree_.best().score;
    int width = depth < 4 || is_decisive(score) ? kWhole : aspiration_;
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

  // A shorter forced win may lie among the moves that were reduced. Searching a few times as deep
  // rules that out, and mate distance pruning makes it cheap.
  [[nodiscard]] bool is_settled(int depth) const {
    return depth >= 3 * (kWin - std::abs(tree_.best().score) - 1);
  }

  int aspiration_;
  Budget budget_;
  TreeSearch<R, K, InstructionSet> tree_;
};

}  // namespace spar
