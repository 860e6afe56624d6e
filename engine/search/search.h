#pragma once

#include <algorithm>

#include "engine/game/board_of.h"
#include "engine/game/game.h"
#include "engine/game/history.h"
#include "engine/game/rules.h"
#include "engine/search/budget.h"
#include "engine/search/hash_table.h"
#include "engine/search/move_order.h"
#include "engine/search/score.h"

namespace spar {

// Iterative principal variation search, for games without a die. Below choose() there is no
// allocation, virtual call or floating point. A node is a position entered by a move.
template <Rules R, Knowledge<R> K>
class Search final : public Engine {
 public:
  Search(const R& rules, const BuiltIn& setting, const Limit& limit, Now now)
      : rules_(rules),
        knowledge_(setting.weights),
        constants_(setting.search),
        limit_(limit),
        now_(now),
        table_(expected_nodes(limit)),
        order_(setting.search) {}

  Choice choose(const Board& any_board, Clock clock, const std::atomic<bool>& stop) override {
    const auto& board = dynamic_cast<const BoardOf<R>&>(any_board);
    budget_ = Budget(limit_, clock, constants_[kMovesAhead], now_, stop);
    history_.assign(board.history(), kMaxDepth + 1);
    root_ply_ = board.ply();
    best_ = {.move = board.moves()[0], .score = evaluate(board.state())};

    int depth = 0;
    const auto choice = [&] {
      return Choice{.move = board.index_of(best_.move),
                    .score = best_.score,
                    .depth = depth,
                    .nodes = budget_.nodes()};
    };
    while (budget_.allows(depth + 1)) {
      expand(board.state(), rules_.hash(board.state()), depth + 1, 0, -kInfinity, kInfinity);
      if (budget_.spent()) break;
      ++depth;
      show(choice());
      // A longer win, seen through the table or a capture, may still hide a shorter one.
      if (kWin - std::abs(best_.score) <= depth) break;
    }
    return choice();
  }

 private:
  using State = R::State;
  using Move = R::Move;
  using Moves = R::Moves;

  struct ScoredMove {
    Move move{};
    int score = -kInfinity;
  };

  // The value of a position just entered. It means nothing once the budget is spent.
  int search(const State& state, int depth, int ply, int alpha, int beta) {
    if (!budget_.enter_node()) return 0;
    if (const Ending ending = rules_.ending(state); ending.over()) {
      return (half_points(ending.result, state.mover) - 1) * (kWin - ply);
    }
    const std::uint64_t hash = rules_.hash(state);
    if (is_drawn(hash, ply) || !called_draw(rules_, state).empty()) return 0;
    if (depth <= 0) return quiesce(state, depth, ply, alpha, beta);
    return expand(state, hash, depth, ply, alpha, beta);
  }

  int expand(const State& state, std::uint64_t hash, int depth, int ply, int alpha, int beta) {
    Move hashed{};
    if (const auto* entry = table_.find(hash)) {
      const int score = seen_from_before(entry->score, ply);
      const bool on_main_line = beta - alpha > 1;
      if (!on_main_line && entry->depth >= depth && entry->settles(score, alpha, beta)) {
        return score;
      }
      hashed = entry->move;
    }
    // The root must begin with its best move, even if its entry was overwritten.
    if (ply == 0 && depth > 1) hashed = best_.move;

    history_.push(hash);
    const ScoredMove best = try_moves(state, hashed, depth, ply, alpha, beta);
    history_.pop();
    if (budget_.spent()) return 0;

    Bound bound = best.score > alpha ? Bound::kExact : Bound::kUpper;
    if (best.score >= beta) {
      bound = Bound::kLower;
      order_.reward(state.mover, best.move, depth, ply);
    }
    table_.store(hash, bound == Bound::kUpper ? hashed : best.move,
                 seen_from_before(best.score, -ply), depth, bound);
    return best.score;
  }

  ScoredMove try_moves(const State& state, Move hashed, int depth, int ply, int alpha, int beta) {
    Moves moves;
    rules_.legal_moves(state, 0, moves);
    typename MoveOrder<R, K>::Queue queue;
    order_.rank(state, moves, hashed, ply, queue);

    ScoredMove best;
    for (int tried = 0; tried < moves.size() && alpha < beta; ++tried) {
      const Move move = moves[queue.take()];
      const State next = rules_.play(state, move);
      // Later moves need only be shown worse. Next to the leaves that proof saves nothing.
      const bool scout = tried > 0 && depth > 1 && beta - alpha > 1;
      int score = -search(next, depth - 1, ply + 1, scout ? -alpha - 1 : -beta, -alpha);
      if (scout && score > alpha && score < beta) {
        score = -search(next, depth - 1, ply + 1, -beta, -alpha);
      }
      if (budget_.spent()) break;
      if (score <= best.score) continue;
      best = {.move = move, .score = score};
      alpha = std::max(alpha, score);
      if (ply == 0) best_ = best;
    }
    return best;
  }

  // The mover may stand on the evaluation, or play a forcing move. `depth` counts down from 0.
  int quiesce(const State& state, int depth, int ply, int alpha, int beta) {
    Moves moves;
    int best = -kInfinity;
    if (depth > -constants_[kForcedPlies] && K::is_forced(state)) {
      rules_.legal_moves(state, 0, moves);
    } else {
      best = evaluate(state);
      if (best >= beta || depth <= -constants_[kQuiescencePlies]) return best;
      K::forcing_moves(state, moves);
    }
    for (const Move move : moves) {
      alpha = std::max(alpha, best);
      best = std::max(best, -search(rules_.play(state, move), depth - 1, ply + 1, -beta, -alpha));
      if (best >= beta || budget_.spent()) break;
    }
    return best;
  }

  // Whoever could repeat a position within the search could do so again, so once is enough there.
  [[nodiscard]] bool is_drawn(std::uint64_t hash, int ply) const {
    const DrawRules draws = rules_.draw_rules();
    if (root_ply_ + ply >= draws.max_plies) return true;
    if (draws.repetitions == 0) return false;
    const int before = history_.occurrences(hash);
    return before > 0 &&
           (before + 1 >= draws.repetitions || history_.occurrences(hash, root_ply_) > 0);
  }

  int evaluate(const State& state) {
    return std::clamp(knowledge_.evaluate(state), -kMaxEvaluation, kMaxEvaluation);
  }

  R rules_;
  K knowledge_;
  SearchConstants constants_;
  Limit limit_;
  Now now_;
  HashTable<Move> table_;
  MoveOrder<R, K> order_;

  // Of the present call to choose().
  Budget budget_;
  History history_;
  int root_ply_ = 0;
  ScoredMove best_;
};

}  // namespace spar
