#pragma once

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "engine/rules/board_of.h"
#include "engine/search/budget.h"
#include "engine/search/evaluator.h"
#include "engine/search/face_bounds.h"
#include "engine/search/move_order.h"
#include "engine/search/selectivity.h"
#include "engine/search/transposition_table.h"

namespace spar {

// Iterative expectiminimax with Star1 and Star2 pruning, on the values of chance.h. Only the root
// knows its roll. Inside the tree there is no allocation, virtual call or floating point.
template <DiceRules R, Evaluator<R> K, class InstructionSet>
class DiceSearch final : public Engine {
 public:
  DiceSearch(const R& rules, const BuiltIn& setting, const Limit& limit, Now now)
      : rules_(rules),
        faces_(static_cast<int>(rules.die().size())),
        evaluator_(setting.weights),
        constants_(setting.search),
        table_(expected_nodes(limit)),
        order_(setting.search),
        budget_(limit, setting.search[kMovesAhead], now) {
    if (faces_ > kMostFaces) throw std::logic_error("the dice search takes at most six faces");
  }

  SearchResult search(const Board& any_board, std::span<const int> root_moves, Clock clock,
                      const std::atomic<bool>& stop, const OnIteration& report) override {
    const auto& board = board_as<R>(any_board);
    budget_.start(clock, stop);
    plies_left_ = rules_.draw_rules().plies_left(board.ply());
    const Moves moves = board.moves_among(root_moves);
    best_move_ = moves[0];
    value_ = chance_of(evaluator_.evaluate(board.state()).score());

    // A forced move, as every pass is, is searched only for the sake of its score.
    const int deepest = board.legal_count() == 1 ? 2 : kMaxDepth;
    int depth = 0;
    bool wins = false;
    const auto result = [&] {
      return SearchResult{.move = board.index_of(best_move_),
                          .score = wins ? kWin - 1 : score_of(value_),
                          .depth = depth,
                          .nodes = budget_.nodes()};
    };
    while (!wins && depth < deepest && budget_.allows(depth + 1)) {
      search_root(board.state(), moves, depth + 1);
      wins = rules_.ending(rules_.play(board.state(), best_move_)).result == win_for(board.mover());
      if (budget_.spent()) break;
      ++depth;
      report(result());
    }
    return result();
  }

  // Of the last search, before rounding to a score. A test compares it with an unpruned search.
  [[nodiscard]] int value() const { return value_; }

 private:
  using State = R::State;
  using Move = R::Move;
  using Moves = R::Moves;
  using Queue = MoveOrder<R>::Queue;

  void search_root(const State& root, const Moves& moves, int depth) {
    const auto evaluation = evaluator_.survey(root, 0);
    Queue queue;
    order_.rank(root.mover, moves, evaluation.move_scorer(), depth > 1 ? best_move_ : Move{}, 0,
                queue);
    int alpha = -kChanceBound;
    for (int tried = 0; tried < moves.size(); ++tried) {
      const Move move = moves[queue.take().index];
      const int value = value_after(root, move, depth, 0, {.alpha = alpha});
      if (budget_.spent()) return;
      if (value <= alpha) continue;
      value_ = alpha = value;
      best_move_ = move;
    }
  }

  // For the side that makes the move. It means nothing once the budget is spent.
  int value_after(const State& state, Move move, int depth, int ply, Window window) {
    return InstructionSet::template call<&DiceSearch::visit>(this, std::cref(state), move, depth,
                                                             ply, window);
  }

  int visit(const State& state, Move move, int depth, int ply, Window window) {
    if (!budget_.enter_node()) return 0;
    const State next = rules_.play(state, move);
    if (const Ending ending = rules_.ending(next); ending.over()) {
      return sign_for(ending.result, state.mover) * (kCertain + std::max(depth, 0));
    }
    if (ply + 1 >= plies_left_) return 0;
    const Window reply{.alpha = -window.beta, .beta = -window.alpha};
    return depth > 1 ? -expand(next, depth - 1, ply + 1, reply)
                     : -quiesce(next, depth - 1, ply + 1, reply);
  }

  int expand(const State& state, int depth, int ply, Window window) {
    const std::uint64_t hash = rules_.hash(state);
    Move best{};
    if (const auto* entry = table_.find(hash)) {
      // Values of different depths differ by whose roll comes last, so they are not mixed.
      if (entry->depth == depth && entry->cuts_off(entry->score, window.alpha, window.beta))
        return entry->score;
      best = entry->move;
    }
    Moves moves;
    R::all_moves(state, moves);
    const int more =
        is_forced<K>(state) ? forced_extension(constants_, moves.size(), ply, depth) : 0;
    const int value = over_faces(state, evaluator_.survey(state, ply), moves, -kChanceBound,
                                 depth + more, ply, window, best);
    if (budget_.spent()) return 0;

    order_.reward(state.mover, best, depth, ply);
    const Bound bound = value > window.alpha ? Bound::kExact : Bound::kUpper;
    table_.store(hash, best, value, depth, value >= window.beta ? Bound::kLower : bound);
    return value;
  }

  // Quiescence search: under each face the mover may stand pat, or play a forcing move it allows.
  int quiesce(const State& state, int depth, int ply, Window window) {
    const bool must_move = depth > -constants_[kForcedPlies] && is_forced<K>(state);
    const auto evaluation =
        must_move ? evaluator_.survey(state, ply) : evaluator_.evaluate(state, ply);
    Moves moves;
    int floor = -kChanceBound;
    if (must_move) {
      R::all_moves(state, moves);
    } else {
      floor = chance_of(evaluation.score());
      if (floor >= window.beta || depth <= -constants_[kQuiescencePlies]) return floor;
      evaluation.forcing_moves(moves);
      if (moves.empty()) return floor;
    }
    Move best{};
    return over_faces(state, evaluation, moves, floor, depth, ply, window, best);
  }

  // A chance node: the mean over the faces of the best move that each allows, or of `floor` if that
  // is better. Without a floor, a face that allows no move passes. `best` comes in as the table
  // move, and goes out as the best move.
  int over_faces(const State& state, const auto& evaluation, Moves& moves, int floor, int depth,
                 int ply, Window window, Move& best) {
    FaceBounds bounds(faces_, floor, window);
    Queue queue;
    const auto score_move = evaluation.move_scorer();
    if (depth > 0) {
      queue_with_probes(state, moves, bounds, queue, [&](Move move) {
        return order_.merit(state.mover, move, score_move(move), best, ply);
      });
    } else {
      queue.fill(moves.size(), [&](int index) {
        bounds.expect(R::faces_of(state, moves[index]));
        return score_move(moves[index]);
      });
    }
    const Faces stuck = floor == -kChanceBound ? bounds.without_moves() : 0;
    if (stuck != 0) {
      moves.push_back({});
      queue.add(kProbe);
      bounds.expect(stuck);
    }
    for (int best_value = -kChanceBound; !budget_.spent();) {
      if (const auto value = bounds.outcome()) return *value;
      const Move move = moves[queue.take().index];
      const Faces allowed = move == Move{} ? stuck : R::faces_of(state, move);
      const Window own = bounds.window_for(allowed);
      const int value = value_after(state, move, depth, ply, own);
      bounds.record(allowed, value, own);
      if (value > std::max(own.alpha, best_value)) {
        best_value = value;
        best = move;
      }
    }
    return 0;
  }

  // Each face's likeliest move goes first: that is Star2's probe, which often lifts the node past
  // beta before any face is searched out.
  static void queue_with_probes(const State& state, const Moves& moves, FaceBounds& bounds,
                                Queue& queue, const auto& merit_of) {
    // A game has few distinct sets of faces, so the best move is first found for each of those.
    std::array<int, face_bit(kMostFaces)> best_of_set{};
    best_of_set.fill(Queue::kNoKey);
    Bits sets = 0;
    queue.fill(moves.size(), [&](int index) {
      const Move move = moves[index];
      const Faces allowed = R::faces_of(state, move);
      const int merit = merit_of(move);
      best_of_set[allowed] = std::max(best_of_set[allowed], Queue::key_of(index, merit));
      sets |= Bits{1} << allowed;
      bounds.expect(allowed);
      return merit;
    });
    for (const int set : SquaresOf(sets)) {
      Faces outdone = 0;
      for (const int rival : SquaresOf(sets))
        outdone |= best_of_set[rival] > best_of_set[set] ? rival : 0;
      if ((set & ~outdone) != 0) queue.promote(best_of_set[set], kProbe);
    }
  }

  static constexpr int kProbe = 16 * kMaxHistory;

  R rules_;
  int faces_;
  K evaluator_;
  SearchConstants constants_;
  TranspositionTable<Move> table_;
  MoveOrder<R> order_;

  // Of the present call to search().
  Budget budget_;
  int plies_left_ = 0;
  Move best_move_{};
  int value_ = 0;
};

}  // namespace spar
