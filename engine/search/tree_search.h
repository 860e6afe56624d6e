#pragma once

#include <algorithm>
#include <functional>

#include "engine/rules/board_of.h"
#include "engine/search/budget.h"
#include "engine/search/evaluator.h"
#include "engine/search/move_order.h"
#include "engine/search/score.h"
#include "engine/search/selectivity.h"
#include "engine/search/transposition_table.h"

namespace spar {

// Fail-soft principal variation search to one depth, for games without a die. It has no allocation,
// virtual call or floating point. A node is a position entered by a move.
template <Rules R, Evaluator<R> K, class InstructionSet>
class TreeSearch {
 public:
  using State = R::State;
  using Move = R::Move;

  struct ScoredMove {
    Move move{};
    int score = -kInfinity;
  };

  // `budget` must outlive this.
  TreeSearch(const R& rules, const BuiltIn& setting, const Limit& limit, Budget& budget)
      : rules_(rules),
        evaluator_(setting.weights),
        constants_(setting.search),
        selectivity_(setting.search),
        table_(expected_nodes(limit)),
        order_(setting.search),
        budget_(&budget) {}

  void start_from(const BoardOf<R>& board, std::span<const int> root_moves) {
    root_ = board.state();
    root_moves_ = board.moves_among(root_moves);
    is_restricted_ = root_moves_.size() < board.legal_count();
    root_ply_ = board.ply();
    plies_left_ = rules_.draw_rules().plies_left(root_ply_);
    history_.assign(board.history(), kMaxDepth + 1);
    best_ = {.move = root_moves_[0], .score = bounded(evaluator_.evaluate(root_).score())};
  }

  // The value of the root if it is within the window, and otherwise a bound. It means nothing once
  // the budget is spent.
  int search_root(int depth, int alpha, int beta) {
    return search(root_, {.alpha = alpha, .beta = beta, .depth = depth});
  }

  // The move to play so far. Its score is a loss only if every move was seen to lose.
  [[nodiscard]] const ScoredMove& best() const { return best_; }

 private:
  using Moves = R::Moves;

  // The arguments of a node.
  struct Query {
    int alpha = 0;
    int beta = 0;
    int depth = 0;  // It counts on below 0 in the quiescence search.
    std::int16_t ply = 0;
    bool is_cut_node = false;

    [[nodiscard]] bool is_pv_node() const { return beta - alpha > 1; }

    // Those of the node after a move.
    [[nodiscard]] Query reply(int plies_less = 0) const {
      return {.alpha = -beta,
              .beta = -alpha,
              .depth = depth - 1 - plies_less,
              .ply = static_cast<std::int16_t>(ply + 1),
              .is_cut_node = !is_cut_node && !is_pv_node()};
    }

    // The same, to test only whether the move beats alpha.
    [[nodiscard]] Query null_window(int plies_less) const {
      Query query = reply(plies_less);
      query.alpha = query.beta - 1;
      query.is_cut_node = true;
      return query;
    }
  };

  int search(const State& state, Query query) {
    return InstructionSet::template call<&TreeSearch::visit>(this, std::cref(state), query);
  }

  int visit(const State& state, Query query) {
    // Forcing moves hardly ever repeat a position.
    const std::uint64_t hash = query.depth >= 0 ? rules_.hash(state) : 0;
    if (query.ply > 0) {
      if (!budget_->enter_node()) return 0;
      if (const Ending ending = rules_.ending(state); ending.over())
        return sign_for(ending.result, state.mover) * (kWin - query.ply);
      if (query.ply >= plies_left_ || (query.depth >= 0 && is_repetition(hash)) ||
          !called_draw(rules_, state).empty())
        return 0;
      // Mate distance pruning: the game cannot end before the next ply.
      const int soonest = kWin - query.ply - 1;
      if (soonest <= query.alpha) return soonest;
      if (-soonest >= query.beta) return -soonest;
    }

    Move table_move{};
    if (const auto* entry = query.depth > 0 ? table_.find(hash) : nullptr) {
      const int score = seen_from_before(entry->score, query.ply);
      if (!query.is_pv_node() && entry->depth >= query.depth &&
          entry->cuts_off(score, query.alpha, query.beta))
        return score;
      table_move = entry->move;
    }
    // The root must begin with its best move, even if its entry was overwritten.
    if (query.ply == 0 && query.depth > 1) table_move = best_.move;

    if (query.depth <= 0 && query.depth > -constants_[kForcedPlies] && is_forced<K>(state)) {
      return evade(state, query);
    }
    const auto evaluation = evaluate(state, query);
    note_outcome(state, evaluation.score(), query);
    if (query.depth <= 0) return quiesce(state, evaluation, query);
    if (needs_forcing_win(query)) {
      query.depth = 0;
      return std::max(query.alpha, quiesce(state, evaluation, query));
    }
    return expand(state, evaluation, hash, table_move, query);
  }

  auto evaluate(const State& state, const Query& query) {
    if constexpr (LazyEvaluator<K, R>) {
      return evaluator_.evaluate(
          state, query.ply, selectivity_.scores_that_matter(query.alpha, query.beta, query.depth));
    } else {
      return evaluator_.evaluate(state, query.ply);
    }
  }

  // Only the moves of the main search are noted.
  void note_outcome(const State& state, int score, const Query& query) {
    if (query.ply > 0 && query.depth >= 0)
      order_.note_outcome(other(state.mover), query.ply - 1, -score);
  }

  // Whether only a win at once could beat the win that is known, and quiescence would find it.
  [[nodiscard]] bool needs_forcing_win(const Query& query) const {
    return requires { requires K::kWinsAreForcing; } && query.alpha >= kWin - query.ply - 3 &&
           query.ply > 0 && constants_[kQuiescencePlies] > 0;
  }

  int expand(const State& state, const auto& evaluation, std::uint64_t hash, Move table_move,
             Query query) {
    // The root and forced turns get every move, and so does a search for a shorter win.
    const bool may_prune = query.ply > 0 && !is_forced<K>(state) && !is_decisive(query.alpha);
    const int static_score = may_prune ? bounded(evaluation.score()) : kInfinity;
    if (may_prune && !query.is_pv_node() &&
        selectivity_.reverse_futility_prunes(static_score - query.beta, query.depth))
      return static_score;

    // Internal iterative reduction: a node without a table move is probably unimportant.
    if (query.ply > 0 && table_move == Move{} && query.depth >= constants_[kInternalReductionDepth])
      --query.depth;
    history_.push(hash);
    const ScoredMove best = try_moves(state, evaluation, table_move, static_score, query);
    history_.pop();
    if (budget_->spent()) return 0;
    if (query.ply == 0 && best.score > query.alpha) best_ = best;
    if (query.ply == 0 && is_restricted_) return best.score;  // It is not the position's value.

    Bound bound = best.score > query.alpha ? Bound::kExact : Bound::kUpper;
    if (best.score >= query.beta) bound = Bound::kLower;
    table_.store(hash, bound == Bound::kUpper ? table_move : best.move,
                 seen_from_before(best.score, -query.ply), query.depth, bound);
    return best.score;
  }

  void generate(const State& state, Moves& moves) const {
    legal_moves(rules_, state, 0, moves);
    if constexpr (requires { K::keep_answers(state, moves); }) {
      if (is_forced<K>(state)) K::keep_answers(state, moves);
    }
  }

  // `static_score` is the evaluation, or kInfinity if no move may be left out.
  ScoredMove try_moves(const State& state, const auto& evaluation, Move table_move,
                       int static_score, Query query) {
    Moves moves;
    if (query.ply == 0) {
      moves = root_moves_;
    } else {
      generate(state, moves);
      query.depth += extension(state, moves.size(), query);
    }
    typename MoveOrder<R>::Queue queue;
    order_.rank(state.mover, moves, evaluation.move_scorer(), table_move, query.ply, queue);

    ScoredMove best;
    for (int tried = 0; tried < moves.size(); ++tried) {
      // A loss is only believed once every move has been tried.
      if (static_score != kInfinity && !is_decisive(best.score) &&
          tried >= selectivity_.moves_to_try(query.alpha - static_score, query.depth))
        break;
      const auto [index, merit] = queue.take();
      order_.note_move(query.ply, moves[index], evaluation.score());
      const int score = value_of(rules_.play(state, moves[index]), tried, merit, query);
      if (budget_->spent()) {
        if (query.ply == 0 && tried > 0) avoid_loss(best.score, moves[index]);
        break;
      }
      if (score > best.score) best = {.move = moves[index], .score = score};
      if (score <= query.alpha) continue;
      query.alpha = score;
      if (query.ply == 0 && !is_loss(score)) best_ = best;
      if (score >= query.beta) {
        order_.reward(state.mover, best.move, query.depth, query.ply);
        for (const int failed : queue.taken().first(tried))
          order_.penalise(state.mover, moves[failed], query.depth);
        break;
      }
    }
    return best;
  }

  [[nodiscard]] int extension(const State& state, int moves, const Query& query) const {
    return is_forced<K>(state) ? forced_extension(constants_, moves, query.ply, query.depth) : 0;
  }

  // If the search stops when every move so far loses, it plays the `next`, which may not.
  void avoid_loss(int best_so_far, Move next) {
    if (is_loss(best_so_far) && !is_loss(best_.score)) best_.move = next;
  }

  // Moves after the first get a null window and a late move reduction, and are searched again if
  // they beat alpha. At depth 1 that would save nothing.
  int value_of(const State& next, int tried, int merit, const Query& query) {
    if (tried > 0 && query.depth > 1) {
      const int less = selectivity_.reduction(query.depth, tried, merit, query.is_cut_node);
      int score = -search(next, query.null_window(less));
      if (score <= query.alpha) return score;
      if (less > 0 && query.is_pv_node()) {
        score = -search(next, query.null_window(0));
        if (score <= query.alpha) return score;
      } else if (less > 0) {
        return -search(next, query.reply());
      }
      if (score >= query.beta) return score;
    }
    return -search(next, query.reply());
  }

  // Quiescence search: the mover may stand pat, or play a forcing move.
  int quiesce(const State& state, const auto& evaluation, Query query) {
    const int standing = bounded(evaluation.score());
    if (standing >= query.beta || query.depth <= -constants_[kQuiescencePlies]) return standing;
    Moves moves;
    evaluation.forcing_moves(moves);
    return best_of(state, moves, standing, query);
  }

  // A forced turn in the quiescence search.
  int evade(const State& state, Query query) {
    Moves moves;
    generate(state, moves);
    const auto survey = evaluator_.survey(state, query.ply);
    moves.sort_by(survey.move_scorer());
    return best_of(state, moves, -kInfinity, query);
  }

  // Beyond the depth. `best` is what the mover has without any of the moves.
  int best_of(const State& state, const Moves& moves, int best, Query query) {
    for (const Move move : moves) {
      query.alpha = std::max(query.alpha, best);
      best = std::max(best, -search(rules_.play(state, move), query.reply()));
      if (best >= query.beta || budget_->spent()) break;
    }
    return best;
  }

  // One repetition within the search counts as a draw, since it could be repeated again.
  [[nodiscard]] bool is_repetition(std::uint64_t hash) const {
    const DrawRules draws = rules_.draw_rules();
    if (draws.repetitions == 0) return false;
    const int before = history_.occurrences(hash);
    return before > 0 &&
           (before + 1 >= draws.repetitions || history_.occurrences(hash, root_ply_) > 0);
  }

  static int bounded(int evaluation) {
    return std::clamp(evaluation, -kMaxEvaluation, kMaxEvaluation);
  }

  State root_;  // First, since it may be aligned for vectors.
  R rules_;
  K evaluator_;
  SearchConstants constants_;
  Selectivity selectivity_;
  TranspositionTable<Move> table_;
  MoveOrder<R> order_;
  Budget* budget_;

  Moves root_moves_{};
  bool is_restricted_ = false;  // To some of the legal moves.
  int root_ply_ = 0;
  int plies_left_ = 0;
  History history_;
  ScoredMove best_;
};

}  // namespace spar
