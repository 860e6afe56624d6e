#pragma once

#include <utility>

#include "engine/rules/weights.h"

namespace spar {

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
  [[nodiscard]] Evaluation<State> evaluate(const State& state, int /*ply*/ = 0) const {
    WeightedSum sum{.weights = weights_};
    const auto found = Terms::terms(state, sum);
    return {.state = &state, .found = found, .value = sum.total};
  }

  template <class State>
  [[nodiscard]] static Evaluation<State> survey(const State& state, int /*ply*/) {
    const auto ignore = [](int /*weight*/, int /*term*/) {};
    return {.state = &state, .found = Terms::terms(state, ignore), .value = 0};
  }

  static void count_terms(const auto& state, TermCounts add) { Terms::terms(state, add); }

  static void forcing_moves(const auto& state, auto& moves) {
    survey(state, 0).forcing_moves(moves);
  }

 protected:
  [[nodiscard]] const Weights& weights() const { return weights_; }

 private:
  Weights weights_;
};

}  // namespace spar
