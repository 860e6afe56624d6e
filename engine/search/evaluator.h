#pragma once

#include <utility>

#include "engine/rules/rules.h"

namespace spar {

inline constexpr int kMoveSlots = 64 * 64;

// What an Evaluator finds in one position. It is one object so that its parts can share work.
template <class O, class R>
concept Evaluation = requires(const O evaluation, R::Move move, R::Moves moves) {
  // The static evaluation.
  { evaluation.score() } -> std::same_as<int>;
  // The quiescence search tries these, in this order.
  { evaluation.forcing_moves(moves) };
  // A score for move ordering, under 6 times kMaxHistory in size.
  { evaluation.move_scorer()(move) } -> std::same_as<int>;
};

// A game's evaluation function, and its hints for the search. An object holds one set of
// weights, and whatever it likes to cache about them. If a move that wins at once is nearly always
// among its forcing moves, it may set `kWinsAreForcing`, so that a shorter win is found sooner.
// If a pass is a fair test of a lead, it may add `may_pass(state)`, for null-move pruning.
template <class K, class R>
concept Evaluator =
    Rules<R> && std::constructible_from<K, const Weights&> &&
    requires(K evaluator, const R::State state, R::Move move, R::Moves moves, TermCounts counts) {
      // It is valid until the next call, and while the state lasts.
      { evaluator.evaluate(state) } -> Evaluation<R>;
      // For fitting, these need no weights.
      { K::count_terms(state, counts) };
      { K::forcing_moves(state, moves) };

      // Whether the mover may not stand pat: in check, or bound to capture.
      { K::is_forced(state) } -> std::same_as<bool>;
      // The move's index in the history table, below kMoveSlots.
      { move.slot() } -> std::same_as<int>;
    };

// The Evaluator of a game that caches nothing. Its `terms(state, add)` returns what else it has
// found on the way, such as the squares that are attacked, for `forcing_moves(state, found, moves)`
// and `move_score(state, found, move)`.
template <class Terms>
class LinearEvaluator : public Terms {
 public:
  template <class State>
  struct Evaluation {
    const State* state;
    Terms::Findings found;
    int value;

    [[nodiscard]] int score() const { return value; }
    void forcing_moves(auto& moves) const { Terms::forcing_moves(*state, found, moves); }
    [[nodiscard]] auto move_scorer() const {
      return [this](const auto& move) { return Terms::move_score(*state, found, move); };
    }
  };

  explicit LinearEvaluator(Weights weights) : weights_(std::move(weights)) {}

  template <class State>
  [[nodiscard]] Evaluation<State> evaluate(const State& state) const {
    WeightedSum sum{.weights = weights_};
    const auto found = Terms::terms(state, sum);
    return {.state = &state, .found = found, .value = sum.total};
  }

  static void count_terms(const auto& state, TermCounts add) { Terms::terms(state, add); }

  static void forcing_moves(const auto& state, auto& moves) {
    const auto ignore = [](int /*weight*/, int /*term*/) {};
    Terms::forcing_moves(state, Terms::terms(state, ignore), moves);
  }

 private:
  Weights weights_;
};

// Adds one side's terms: for the mover as they are, and for the opponent negated.
template <class Add, bool kMoves>
struct SideTerms {
  static constexpr bool kIsMover = kMoves;

  Add* add;

  void operator()(int weight, int term) const { (*add)(weight, kIsMover ? term : -term); }
  // For a term with two weights: the mover's, and `apart` later the opponent's.
  void apart(int weight, int term, int apart = 1) const {
    (*this)(weight + (kIsMover ? 0 : apart), term);
  }
};

// Calls `visit(side, add)` for the mover and then its opponent, with their SideTerms. Each call is
// compiled apart, so that the sign costs nothing.
template <class Add, class Visit>
void for_both_sides(Side mover, Add& add, const Visit& visit) {
  visit(mover, SideTerms<Add, true>{&add});
  visit(other(mover), SideTerms<Add, false>{&add});
}

}  // namespace spar
