// From tallies to the value of every node of an opening tree. See docs/openings.md.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "coordinator/runs/openings/tally.h"
#include "engine/rules/opening_tree.h"

namespace spar {

// Turns the first player's score into the mover's, or back.
constexpr double for_mover(Side mover, double score) { return mover == kFirst ? score : 1 - score; }

struct Estimate {
  double score = 0;  // The first player's.
  double variance = 0;
  double draw_rate = 0;
  double mean_plies = 0;
};

struct LineValue {
  Tally tally;
  // Both are absent while some line that they depend on has no game.
  std::optional<Estimate> estimate;
  std::optional<double> best_play;
  std::optional<std::int64_t> fresh_games;  // In a grown tree, where they alone make the estimate.
};

// Nothing without games. The result of a line that ends the game is known for certain.
std::optional<Estimate> own_estimate(const OpeningTree::Node& node, const Tally& tally);

using LineValues = std::vector<LineValue>;

// For each node, the chance that a game reaches it if dice are fair and moves uniformly random.
std::vector<double> chances_of_reaching(const OpeningTree& tree);

// For a full tree with games only at its ends. A node's estimate averages those of the ends by
// their chances from there, so it does not depend on how many games each end got.
LineValues explored_values(const OpeningTree& tree, std::span<const Tally> tallies);

// For a tree whose every node has the tally of the games that passed through it.
LineValues observed_values(const OpeningTree& tree, std::vector<Tally> tallies);

}  // namespace spar
