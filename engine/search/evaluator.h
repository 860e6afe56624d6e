#pragma once

#include <algorithm>
#include <array>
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

// The Evaluator of a game that caches nothing, made from its `terms(state, add)`,
// `forcing_moves(state, moves)` and `move_score(state, move)`.
template <class Terms>
class LinearEvaluator : public Terms {
 public:
  template <class State>
  struct Evaluation {
    const Weights* weights;
    const State* state;

    [[nodiscard]] int score() const {
      WeightedSum sum{.weights = *weights};
      Terms::terms(*state, sum);
      return sum.total;
    }
    void forcing_moves(auto& moves) const { Terms::forcing_moves(*state, moves); }
    [[nodiscard]] auto move_scorer() const {
      return [state = state](const auto& move) { return Terms::move_score(*state, move); };
    }
  };

  explicit LinearEvaluator(Weights weights) : weights_(std::move(weights)) {}

  template <class State>
  [[nodiscard]] Evaluation<State> evaluate(const State& state) const {
    return {.weights = &weights_, .state = &state};
  }

  template <class State>
  static void count_terms(const State& state, TermCounts add) {
    Terms::terms(state, add);
  }

 private:
  Weights weights_;
};

// Adds one side's terms: for the mover as they are, and for the opponent negated.
template <class Add>
struct SideTerms {
  Add* add;
  int sign;

  void operator()(int weight, int term) const { (*add)(weight, sign* term); }
};

template <std::size_t kFirstSize, std::size_t kSecondSize>
constexpr auto joined(const std::array<WeightInfo, kFirstSize>& first,
                      const std::array<WeightInfo, kSecondSize>& second) {
  std::array<WeightInfo, kFirstSize + kSecondSize> all{};
  std::ranges::copy(second, std::ranges::copy(first, all.begin()).out);
  return all;
}

}  // namespace spar
