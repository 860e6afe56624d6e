#pragma once

#include <cstdint>
#include <unordered_set>

#include "coordinator/runs/base/pairing_result.h"
#include "coordinator/stats/clusters.h"
#include "coordinator/stats/luck.h"

namespace spar {

// The tally of the pairs between two players, `a` and `b`, from a's side.
//
// Engines that meet an opening again play the same games again. Such a pair is counted as played,
// but is no new evidence, so every estimate rests on the distinct pairs alone. Those that share an
// opening, as under a clock, count for less than they number.
class HeadToHead {
 public:
  HeadToHead(SharedPlayer a, SharedPlayer b)
      : a_(std::move(a)), b_(std::move(b)), counts_{.players = {a_->name, b_->name}} {}

  // In the first game of a pair `a` is the first player.
  [[nodiscard]] Fixture fixture(bool swapped, Opening opening) const;
  // `opening` is the pair's OpeningKey.
  void add_pair(const PlayedGame& game, const PlayedGame& swapped, std::uint64_t opening);

  [[nodiscard]] const Pairs& distinct() const { return counts_.distinct_pairs; }
  [[nodiscard]] std::int64_t openings() const { return clusters_.openings(); }
  [[nodiscard]] double design_effect() const { return clusters_.design_effect(); }
  // These three are adjusted for luck, once that is known.
  [[nodiscard]] Evidence evidence() const;
  [[nodiscard]] Strength strength() const { return spar::strength(evidence()); }
  [[nodiscard]] double llr(const Sprt& sprt) const;
  [[nodiscard]] PairingResult result() const;

 private:
  void add_game(const PlayedGame& game, Side side_of_a);

  SharedPlayer a_;
  SharedPlayer b_;
  PairingResult counts_;  // Without the estimates.
  std::unordered_set<std::uint64_t> seen_;
  std::int64_t first_half_points_ = 0;
  // Of the distinct pairs.
  Clusters clusters_;
  LuckAdjustment luck_;
};

}  // namespace spar
