#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "engine/game/weights.h"

namespace spar {

// Completes the Knowledge of a game that caches nothing, from its `terms(state, add)`,
// `forcing_moves(state, moves)` and `promise(state, move)`.
template <class Terms>
class Weighted : public Terms {
 public:
  template <class State>
  struct Outlook {
    const Weights* weights;
    const State* state;

    [[nodiscard]] int score() const {
      WeightedSum sum{.weights = *weights};
      Terms::terms(*state, sum);
      return sum.total;
    }
    void forcing_moves(auto& moves) const { Terms::forcing_moves(*state, moves); }
    [[nodiscard]] auto promise() const {
      return [state = state](const auto& move) { return Terms::promise(*state, move); };
    }
  };

  explicit Weighted(Weights weights) : weights_(std::move(weights)) {}

  template <class State>
  [[nodiscard]] Outlook<State> look(const State& state) const {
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
