// How a grown tree is confirmed on fresh games; docs/openings.md gives the method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "coordinator/runs/openings/tally.h"
#include "engine/base/random.h"

namespace spar {

// The least number of games above `games` at which a trial ends: 100, 150, 200, 300, 400, 500, 600,
// 800, 1,000 and so on.
std::int64_t next_checkpoint(std::int64_t games);
// The number of the first game of the trial that ends there.
std::int64_t trial_start(std::int64_t checkpoint);

// 0 with that chance, or else 1 with the same, and so on up to `most`.
int draw_geometric(Random& random, double chance, int most);

// A game's way through a tree.
struct TreePath {
  std::vector<int> nodes = {0};
  std::size_t counts_from = 0;  // It says nothing about the nodes before: a move there was imposed.

  [[nodiscard]] int leaf() const { return nodes.back(); }
  [[nodiscard]] std::span<const int> counted() const {
    return std::span(nodes).subspan(counts_from);
  }
};

// The moves of a tree as they were ranked at one moment, and the fresh games that have followed
// them.
class TreeTrial {
 public:
  struct Choice {
    int node = 0;
    double weight = 0;  // In proportion to which good play takes it.
  };
  // The main move first.
  using Ranking = std::vector<Choice>;

  // `rankings` are by node and face. `end` is the number of the game after its last.
  TreeTrial(std::int64_t end, int faces, std::vector<Ranking> rankings);

  [[nodiscard]] std::int64_t end() const { return end_; }
  // Empty for what was a leaf then, or not yet there.
  [[nodiscard]] std::span<const Choice> ranking(int node, int face) const;
  [[nodiscard]] Tally tally(int node) const;

  [[nodiscard]] TreePath draw(Random& random) const;
  void add(const TreePath& path, const GameOutcome& outcome, bool is_repeat);

 private:
  std::int64_t end_;
  int faces_;
  std::vector<Ranking> rankings_;
  std::map<int, Tally> tallies_;  // By node.
};

}  // namespace spar
