#pragma once

#include <array>

#include "engine/rules/squares.h"
#include "engine/search/evaluator.h"
#include "engine/search/linear_evaluator.h"

namespace spar {

// A LinearEvaluator that is incremental in the terms which depend on one tower and its square
// alone. `tower_terms(state, square, add)` adds those for the tower's side, and a State says which
// squares the last move has `changed`.
template <class Terms>
class TowerEvaluator : public LinearEvaluator<Terms> {  // NOLINT(*-member-init): see ledgers_.
 public:
  using Base = LinearEvaluator<Terms>;
  using Base::Base;

  [[nodiscard]] auto evaluate(const auto& state, int ply = 0) {
    const int towers = enter(state, ply);
    auto evaluation = Base::evaluate(state);
    evaluation.value += state.mover == kFirst ? towers : -towers;
    return evaluation;
  }

  [[nodiscard]] auto survey(const auto& state, int ply) {
    enter(state, ply);
    return Base::survey(state, ply);
  }

  static void count_terms(const auto& state, TermCounts add) {
    Base::count_terms(state, add);
    for (const int square : SquaresOf(state.occupied())) {
      const int sign = has(state.sides[state.mover], square) ? 1 : -1;
      const auto add_signed = [&](int weight, int term) { add(weight, sign * term); };
      Terms::tower_terms(state, square, add_signed);
    }
  }

 private:
  // What the towers are worth to the first player.
  struct Ledger {
    std::array<int, kSquares> by_square;
    int total;
  };

  int enter(const auto& state, int ply) {
    Ledger& ledger = ledgers_[ply];
    Bits changed = state.changed;
    int total = 0;
    if (ply == 0) {
      ledger.by_square = {};
      changed = state.occupied();
    } else {
      ledger.by_square = ledgers_[ply - 1].by_square;
      total = ledgers_[ply - 1].total;
    }
    for (const int square : SquaresOf(changed)) {
      WeightedSum sum{.weights = this->weights()};
      if (has(state.occupied(), square)) Terms::tower_terms(state, square, sum);
      const int value = has(state.sides[kFirst], square) ? sum.total : -sum.total;
      total += value - ledger.by_square[square];
      ledger.by_square[square] = value;
    }
    return ledger.total = total;
  }

  std::array<Ledger, kMaxPly + 1> ledgers_;  // Each is written before it is read.
};

}  // namespace spar
