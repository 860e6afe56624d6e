#include "coordinator/runs/openings/trial.h"

#include <algorithm>
#include <cmath>

#include "engine/rules/opening_tree.h"

namespace spar {
namespace {

int draw_by_weight(std::span<const TreeTrial::Choice> ranking, Random& random) {
  double total = 0;
  for (const TreeTrial::Choice& choice : ranking) total += choice.weight;
  double left = random.fraction() * total;
  for (const TreeTrial::Choice& choice : ranking) {
    left -= choice.weight;
    if (left < 0) return choice.node;
  }
  return ranking.front().node;
}

}  // namespace

std::int64_t next_checkpoint(std::int64_t games) {
  for (std::int64_t unit = 10;; unit *= 10) {
    for (const int step : {10, 15, 20, 30, 40, 50, 60, 80}) {
      if (step * unit > games) return step * unit;
    }
  }
}

// Fresh games do not steer, so a long run spares a smaller share.
std::int64_t trial_start(std::int64_t checkpoint) {
  return checkpoint -
         std::min(checkpoint / 12, static_cast<std::int64_t>(10 * std::sqrt(checkpoint)));
}

int draw_geometric(Random& random, double chance, int most) {
  int count = 0;
  while (count < most && random.fraction() >= chance) ++count;
  return count;
}

TreeTrial::TreeTrial(std::int64_t end, int faces, std::vector<Ranking> rankings)
    : end_(end), faces_(faces), rankings_(std::move(rankings)) {}

std::span<const TreeTrial::Choice> TreeTrial::ranking(int node, int face) const {
  const int place = (node * faces_) + face;
  if (place >= std::ssize(rankings_)) return {};
  return rankings_[place];
}

Tally TreeTrial::tally(int node) const {
  const auto found = tallies_.find(node);
  return found != tallies_.end() ? found->second : Tally();
}

// Good play spreads over many leaves. The main line alone would measure one, whose score is far
// less certain than that of the moves before it. Two games in three are led along the main line
// first, and half of those end that with a rival. Early moves and close rivals get the most.
TreePath TreeTrial::draw(Random& random) const {
  const int imposed =
      random.below(3) == 0 ? 0 : 1 + draw_geometric(random, 0.18, OpeningTree::kDeepest);
  const bool tries_rival = random.below(2) == 0;
  TreePath path;
  for (int ply = 1;; ++ply) {
    const std::span moves = ranking(path.leaf(), random.below(faces_));
    if (moves.empty()) return path;
    if (ply > imposed) {
      path.nodes.push_back(draw_by_weight(moves, random));
      continue;
    }
    const int rivals = ply == imposed && tries_rival ? static_cast<int>(moves.size()) - 1 : 0;
    path.counts_from = path.nodes.size();
    path.nodes.push_back(moves[rivals > 0 ? 1 + draw_geometric(random, 0.5, rivals - 1) : 0].node);
  }
}

void TreeTrial::add(const TreePath& path, const GameOutcome& outcome, bool is_repeat) {
  for (const int node : path.counted()) tallies_[node].add_unit({&outcome, 1}, is_repeat);
}

}  // namespace spar
