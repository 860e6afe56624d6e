#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/rules/game.h"
#include "engine/rules/opening.h"

namespace spar {

// The first plies of a game from some start. Lines of one length that reach the same position, or
// mirror images of it, share a node. Node 0 is the start.
class OpeningTree {
 public:
  static constexpr int kDeepest = 40;
  static constexpr int kMostBranches = 50'000;

  struct Branch {
    int face = 0;
    // The turns under that face that lead to `node`, sorted; all but the first are mirror images.
    std::vector<std::string> turns;
    int node = 0;
  };

  struct Node {
    std::string line;  // The first way here that was found. Its branches are written for it.
    int parent = 0;    // On that line.
    int ply = 0;
    std::uint64_t key = 0;
    Side mover = kFirst;
    Result result = Result::kUnfinished;
    std::vector<Branch> branches;
  };

  // The tree has only its start, which is `start` without any random plies.
  OpeningTree(const Game& game, const Opening& start);

  // These two throw InputError past kMostBranches.

  // Adds every line of up to `plies`.
  void grow_all(int plies);
  // The node that a game at `node` has reached, after a move under `face` left it at `board`.
  // Nothing in the rare case that the game and the node's line differ on a draw by repetition.
  std::optional<int> follow(int node, int face, const Board& board);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const Opening& start() const { return start_; }
  [[nodiscard]] Die die() const { return board_->die(); }
  // Whether `board` is at the start, or a mirror image of it.
  [[nodiscard]] bool begins_at(const Board& board) const;
  // Indexes of all nodes, by ply.
  [[nodiscard]] std::vector<std::vector<int>> levels() const;

 private:
  void add_branches(int node, int face, std::optional<std::uint64_t> only_key);
  int find_or_add(int parent, const std::string& turn, const Board& board);

  Opening start_;
  std::shared_ptr<const Board> board_;
  std::vector<Node> nodes_;
  std::map<std::pair<int, std::uint64_t>, int> by_ply_and_key_;
  int branches_ = 0;
};

}  // namespace spar
