#pragma once

#include <array>
#include <cstdint>

#include "engine/base/random.h"
#include "engine/games/loa/census.h"
#include "engine/games/loa/evaluation.h"
#include "engine/games/loa/network.h"
#include "engine/games/loa/state.h"
#include "engine/rules/weights.h"
#include "engine/search/evaluator.h"
#include "engine/search/score.h"

namespace spar::loa {

class Evaluator {
 public:
  static constexpr bool kWinsAreForcing = true;

  explicit Evaluator(const Weights& weights) : network_weight_(weights[kNetworkWeight]) {
    for (int term = 0; term < kTerms; ++term) {
      const std::int64_t late = term < kPhasedTerms ? weights[late_weight(term)] : 0;
      weights_[term] = (late << 32) + weights[term];
    }
  }

  // Lazy evaluation: the network's correction changes little from move to move, so that of the ply
  // before stands in for it, unless the score would then be in the range that is `wanted`.
  Evaluation evaluate(const State& state, int ply = 0, ScoreRange wanted = {}) {
    const CacheEntry& own = cached(state.own, state.mover);
    const CacheEntry& enemy = cached(state.enemy, other(state.mover));
    Sum own_sum(weights_, own.sum);
    Sum enemy_sum(weights_, enemy.sum);
    const Contact contact(state, own, enemy, own_sum, enemy_sum);
    std::int64_t lead = (own_sum.at(own.shape.phase) - enemy_sum.at(enemy.shape.phase)) *
                        (kNetworkUnit / kPhaseUnit);
    std::int64_t correction = -corrections_[ply];
    if (network_weight_ != 0 &&
        (ply == 0 || wanted.contains(static_cast<int>((lead + correction) / kNetworkUnit)))) {
      correction =
          network_weight_ * network_(kNetwork, contact.inputs(own_sum.terms, enemy_sum.terms));
    }
    corrections_[ply + 1] = correction;
    lead += correction;
    return contact.evaluation(static_cast<int>(lead / kNetworkUnit));
  }

  Evaluation survey(const State& state, int ply) { return evaluate(state, ply, {0, 0}); }

  static void count_terms(const State& state, TermCounts add) {
    const Census census(state);
    for (int term = 0; term < kTerms; ++term) {
      const int ours = census.own_counts.terms[term];
      const int theirs = census.enemy_counts.terms[term];
      add(term, ours - theirs);
      if (term >= kPhasedTerms) continue;
      add(late_weight(term),
          ((ours * census.own.shape.phase) - (theirs * census.enemy.shape.phase)) /
              double{kPhaseUnit});
    }
    add(kNetworkWeight, Network::fastest()(kNetwork, census.inputs()) / double{kNetworkUnit});
  }

  static void forcing_moves(const State& state, Moves& moves) {
    Census(state).contact.evaluation(0).forcing_moves(moves);
  }

 private:
  // A term's weight and late weight share a word, so that one multiplication serves both.
  using WeightPairs = std::array<std::int64_t, kTerms>;

  struct Sum {
    TermValues terms{};
    const WeightPairs* weights;
    std::int64_t both;

    Sum(const WeightPairs& pairs, std::int64_t start) : weights(&pairs), both(start) {}

    void operator()(int term, int value) {
      terms[term] = static_cast<std::uint8_t>(value);
      both += (*weights)[term] * value;
    }
    [[nodiscard]] std::int64_t at(int phase) const {
      const std::int64_t usual = static_cast<std::int32_t>(both);
      return (usual * kPhaseUnit) + (((both - usual) >> 32) * phase);
    }
  };

  struct CacheEntry : Force {
    std::int64_t sum = 0;
  };

  static constexpr int kCacheBits = 8;

  // The cache holds the pieces themselves, not a hash of them, so it never changes a result.
  // Each side has its own, so that the second of two look-ups cannot overwrite the first.
  const CacheEntry& cached(Bits pieces, Side side) {
    CacheEntry& entry = cache_[side][(pieces * kGoldenGamma) >> (64 - kCacheBits)];
    if (entry.shape.pieces != pieces) {
      Sum sum(weights_, 0);
      entry = {Force::of(pieces, sum), sum.both};
    }
    return entry;
  }

  std::int64_t network_weight_;
  Network::Function network_ = Network::fastest();
  std::array<std::int64_t, kMaxPly + 2> corrections_{};  // At each ply, that of the one before.
  WeightPairs weights_{};
  std::array<std::array<CacheEntry, 1 << kCacheBits>, 2> cache_{};
};

}  // namespace spar::loa
