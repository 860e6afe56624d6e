#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_set>

#include "coordinator/games.h"
#include "coordinator/json.h"
#include "coordinator/runs/fault_counts.h"
#include "coordinator/stats/pairs.h"

namespace spar {

// The tally of the pairs between two players, `a` and `b`, from a's side.
//
// Engines that meet an opening again play the same games again. Such a pair is counted as played,
// but is no new evidence, so every estimate rests on the distinct pairs alone.
class HeadToHead {
 public:
  HeadToHead(SharedPlayer a, SharedPlayer b) : a_(std::move(a)), b_(std::move(b)) {}

  // In the first game of a pair `a` is the first player.
  [[nodiscard]] Fixture fixture(bool swapped, Opening opening) const;
  // False if the pair is a repeat.
  bool add_pair(const PlayedGame& game, const PlayedGame& swapped);

  [[nodiscard]] const Pairs& distinct() const { return distinct_; }
  [[nodiscard]] Json summary() const;

 private:
  void add_game(const PlayedGame& game, Side side_of_a);

  SharedPlayer a_;
  SharedPlayer b_;
  std::array<std::int64_t, 3> games_{};  // By a's half-points.
  Pairs pairs_{};
  Pairs distinct_{};
  std::unordered_set<std::uint64_t> seen_;
  std::unordered_set<std::uint64_t> openings_;
  std::map<std::string, std::int64_t> endings_;
  FaultCounts faults_;
};

}  // namespace spar
