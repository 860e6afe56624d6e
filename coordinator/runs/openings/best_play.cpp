#include "coordinator/runs/openings/best_play.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace spar {
namespace {

// How far the true scores of one ply's lines lie from their parents', as a variance: what was
// observed, less what noise explains. Well-measured lines count for more.
double true_spread(const OpeningTree& tree, const std::vector<int>& level,
                   const std::vector<Estimate>& estimates, const LineValues& values) {
  double excess = 0;
  double games = 0;
  for (const int node : level) {
    const Estimate& own = estimates[node];
    const Estimate& parent = estimates[tree.nodes()[node].parent];
    const auto weight = static_cast<double>(values[node].tally.games());
    // The parent's games include the line's own, so their noises partly cancel.
    const double noise = std::max(own.variance - parent.variance, 0.0);
    excess += weight * (((own.score - parent.score) * (own.score - parent.score)) - noise);
    games += weight;
  }
  return std::max(excess / games, 0.0);
}

// Over the faces that the node has branches for.
double expectiminimax(const OpeningTree::Node& node, const std::vector<double>& worth) {
  std::map<int, double> best_by_face;
  for (const auto& branch : node.branches) {
    const double value = worth[branch.node];
    double& best = best_by_face.try_emplace(branch.face, value).first->second;
    best = node.mover == kFirst ? std::max(best, value) : std::min(best, value);
  }
  double sum = 0;
  for (const auto& [face, best] : best_by_face) sum += best;
  return sum / static_cast<double>(best_by_face.size());
}

}  // namespace

void add_best_play(const OpeningTree& tree, LineValues& values) {
  std::vector<Estimate> estimates;
  for (const LineValue& value : values) {
    if (!value.estimate) return;
    estimates.push_back(*value.estimate);
  }

  const auto levels = tree.levels();
  std::vector<double> worth(values.size(), estimates.at(0).score);
  for (const auto& level : std::views::drop(levels, 1)) {
    const double spread = true_spread(tree, level, estimates, values);
    for (const int node : level) {
      const Estimate& own = estimates[node];
      const double trust = own.variance > 0 ? spread / (spread + own.variance) : 1;
      worth[node] = (trust * own.score) + ((1 - trust) * worth[tree.nodes()[node].parent]);
    }
  }
  for (const auto& level : std::views::reverse(levels)) {
    for (const int index : level) {
      const OpeningTree::Node& node = tree.nodes()[index];
      if (!node.branches.empty()) worth[index] = expectiminimax(node, worth);
      values[index].best_play = worth[index];
    }
  }
}

}  // namespace spar
