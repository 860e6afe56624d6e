#pragma once

#include <array>
#include <cstdint>

#include "engine/base/random.h"
#include "engine/games/loa/contact_terms.h"
#include "engine/games/loa/evaluation.h"
#include "engine/games/loa/shape.h"
#include "engine/games/loa/state.h"
#include "engine/rules/weights.h"

namespace spar::loa {

class Evaluator {
 public:
  static constexpr bool kWinsAreForcing = true;

  explicit Evaluator(const Weights& weights) {
    for (int term = 0; term < kTerms; ++term) {
      const std::int64_t late = term < kPhasedTerms ? weights[late_weight(term)] : 0;
      weights_[term] = (late << 32) + weights[term];
    }
  }

  Evaluation evaluate(const State& state) {
    const CacheEntry& own = cached(state.own, state.mover);
    const CacheEntry& enemy = cached(state.enemy, other(state.mover));
    Sum own_sum{.weights = &weights_, .both = own.sum};
    Sum enemy_sum{.weights = &weights_, .both = enemy.sum};
    Evaluation evaluation = add_contact(state, own.shape, enemy.shape, own_sum, enemy_sum);
    const std::int64_t lead = own_sum.at(own.shape.phase) - enemy_sum.at(enemy.shape.phase);
    evaluation.value = static_cast<int>(lead / kPhaseUnit);
    return evaluation;
  }

  static void count_terms(const State& state, TermCounts add) {
    Counts own_counts;
    Counts enemy_counts;
    const Shape own = Shape::of(state.own, own_counts);
    const Shape enemy = Shape::of(state.enemy, enemy_counts);
    add_contact(state, own, enemy, own_counts, enemy_counts);
    for (int term = 0; term < kTerms; ++term) {
      const int ours = own_counts.terms[term];
      const int theirs = enemy_counts.terms[term];
      add(term, ours - theirs);
      if (term < kPhasedTerms)
        add(late_weight(term), ((ours * own.phase) - (theirs * enemy.phase)) / double{kPhaseUnit});
    }
  }

  static void forcing_moves(const State& state, Moves& moves) {
    Counts ignored;
    const Shape own = Shape::of(state.own, ignored);
    const Shape enemy = Shape::of(state.enemy, ignored);
    add_contact(state, own, enemy, ignored, ignored).forcing_moves(moves);
  }

  static bool is_forced(const State& /*state*/) { return false; }

 private:
  // A term's weight and late weight share a word, so that one multiplication serves both.
  using WeightPairs = std::array<std::int64_t, kTerms>;

  struct Sum {
    const WeightPairs* weights = nullptr;
    std::int64_t both = 0;

    void operator()(int term, int value) { both += (*weights)[term] * value; }
    [[nodiscard]] std::int64_t at(int phase) const {
      const std::int64_t usual = static_cast<std::int32_t>(both);
      return (usual * kPhaseUnit) + (((both - usual) >> 32) * phase);
    }
  };

  struct Counts {
    std::array<int, kTerms> terms{};

    void operator()(int term, int value) { terms[term] = value; }
  };

  struct CacheEntry {
    Shape shape;
    std::int64_t sum = 0;
  };

  static constexpr int kCacheBits = 8;

  template <class Add>
  static Evaluation add_contact(const State& state, const Shape& own, const Shape& enemy,
                                Add& add_own, Add& add_enemy) {
    const Reach ours = Reach::of(state, own, enemy.pieces);
    const Reach theirs = Reach::of(state, enemy, own.pieces);
    contact_terms<true>(own, ours, enemy, theirs.defended, add_own);
    // NOLINTNEXTLINE(*-suspicious-call-argument): the same, as the enemy sees it.
    contact_terms<false>(enemy, theirs, own, ours.defended, add_enemy);
    add_enemy(kThreat, winning_move(state, enemy, theirs, own.pieces) != kPass ? 1 : 0);
    return {
        .state = &state, .own = &own, .enemy = &enemy, .ours = ours, .defended = theirs.defended};
  }

  // The cache holds the pieces themselves, not a hash of them, so it never changes a result.
  // Each side has its own, so that the second of two look-ups cannot overwrite the first.
  const CacheEntry& cached(Bits pieces, Side side) {
    CacheEntry& entry = cache_[side][(pieces * kGoldenGamma) >> (64 - kCacheBits)];
    if (entry.shape.pieces != pieces) {
      Sum sum{.weights = &weights_};
      entry.shape = Shape::of(pieces, sum);
      entry.sum = sum.both;
    }
    return entry;
  }

  WeightPairs weights_{};
  std::array<std::array<CacheEntry, 1 << kCacheBits>, 2> cache_{};
};

}  // namespace spar::loa
