#include "coordinator/runs/openings/line_values.h"

#include <map>
#include <ranges>

#include "coordinator/runs/openings/best_play.h"

namespace spar {
namespace {

// The chance of each branch of a node: its face's chance, times its share of that face's moves.
std::vector<double> branch_chances(const OpeningTree::Node& node, Die die) {
  std::vector<double> moves(die.size());
  for (const auto& branch : node.branches)
    moves[branch.face] += static_cast<double>(branch.turns.size());

  std::vector<double> chances;
  chances.reserve(node.branches.size());
  for (const auto& branch : node.branches) {
    chances.push_back(static_cast<double>(branch.turns.size()) / moves[branch.face] /
                      static_cast<double>(die.size()));
  }
  return chances;
}

// The ends below a node, with their chances from it. Transpositions lead to one end by several
// ways; its chances are added before they are squared, and its games are counted once.
using Ends = std::map<int, double>;

LineValue average_over(const Ends& ends, const OpeningTree& tree, std::span<const Tally> tallies) {
  LineValue value{.estimate = Estimate()};
  for (const auto& [end, chance] : ends) {
    value.tally += tallies[end];
    const auto own = own_estimate(tree.nodes()[end], tallies[end]);
    if (!own) value.estimate.reset();
    if (!own || !value.estimate) continue;
    value.estimate->score += chance * own->score;
    value.estimate->variance += chance * chance * own->variance;
    value.estimate->draw_rate += chance * own->draw_rate;
    value.estimate->mean_plies += chance * own->mean_plies;
  }
  return value;
}

}  // namespace

std::optional<Estimate> own_estimate(const OpeningTree::Node& node, const Tally& tally) {
  if (tally.games() == 0) return std::nullopt;
  return Estimate{.score = tally.score(),
                  .variance = node.result == Result::kUnfinished ? tally.variance() : 0,
                  .draw_rate = tally.draw_rate(),
                  .mean_plies = tally.mean_plies()};
}

std::vector<double> chances_of_reaching(const OpeningTree& tree) {
  std::vector<double> reached(tree.nodes().size());
  reached.at(0) = 1;
  for (const auto& level : tree.levels()) {
    for (const int index : level) {
      const OpeningTree::Node& node = tree.nodes()[index];
      const std::vector<double> chances = branch_chances(node, tree.die());
      for (std::size_t i = 0; i < chances.size(); ++i) {
        reached[node.branches[i].node] += reached[index] * chances[i];
      }
    }
  }
  return reached;
}

LineValues explored_values(const OpeningTree& tree, std::span<const Tally> tallies) {
  LineValues values(tree.nodes().size());
  std::vector<Ends> ends(tree.nodes().size());
  const auto levels = tree.levels();
  for (const auto& level : std::views::reverse(levels)) {
    for (const int index : level) {
      const OpeningTree::Node& node = tree.nodes()[index];
      if (node.branches.empty()) ends[index][index] = 1;
      const std::vector<double> chances = branch_chances(node, tree.die());
      for (std::size_t i = 0; i < chances.size(); ++i) {
        for (const auto& [end, chance] : ends[node.branches[i].node]) {
          ends[index][end] += chances[i] * chance;
        }
      }
      values[index] = average_over(ends[index], tree, tallies);
    }
  }
  add_best_play(tree, values);
  return values;
}

LineValues observed_values(const OpeningTree& tree, std::vector<Tally> tallies) {
  LineValues values(tallies.size());
  for (std::size_t node = 0; node < tallies.size(); ++node) {
    values[node].estimate = own_estimate(tree.nodes()[node], tallies[node]);
    values[node].tally = std::move(tallies[node]);
  }
  add_best_play(tree, values);
  return values;
}

}  // namespace spar
