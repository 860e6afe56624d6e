#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/rules/game.h"
#include "engine/rules/opening.h"

namespace spar {

// Names a position and its mirror images. One that ends the game by repetition is not the same as
// its first occurrence. Stores hold these keys, so they must never change.
std::uint64_t position_key(const Board& board);

// Where some moves lead under the face that is rolled.
struct Successor {
  std::uint64_t key = 0;
  std::vector<std::string> turns;  // Sorted; all but the first are mirror images.
  int move = 0;                    // Of the first turn.
  Side mover = kFirst;             // From there.
  Result result = Result::kUnfinished;
};

// All of them, in the order of their turns; or only the one with that key.
std::vector<Successor> successors(const Board& board, std::optional<std::uint64_t> only = {});

// The first plies of a game from some start. Lines of one length that reach the same position, or
// mirror images of it, share a node. Node 0 is the start.
class OpeningTree {
 public:
  static constexpr int kDeepest = 40;
  static constexpr int kMostBranches = 50'000;  // Of a tree of every line.

  struct Branch {
    int face = 0;
    std::vector<std::string> turns;  // As in Successor.
    int node = 0;
  };

  struct Node {
    // The first way here that was found, which is its line. Its branches are written for that.
    int parent = 0;
    int branch = 0;

    int ply = 0;
    std::uint64_t key = 0;
    Side mover = kFirst;
    Result result = Result::kUnfinished;
    std::vector<Branch> branches;
  };

  // The tree has only its start, which is `start` without any random plies.
  OpeningTree(const Game& game, const Opening& start);

  // Adds every line of up to `plies`. Throws InputError past kMostBranches.
  void grow_all(int plies);
  // Gives a node without branches all of them, face by face.
  void expand(int node);
  // Adds the one branch under `face` to the position with that key. False in the rare case that
  // there is none, since a game and the node's line differ on a draw by repetition.
  bool add_branch(int node, int face, std::uint64_t key);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] std::optional<int> find(int ply, std::uint64_t key) const;
  // Its turns from the start.
  [[nodiscard]] std::string line(int node) const;
  [[nodiscard]] const Opening& start() const { return start_; }
  [[nodiscard]] Die die() const { return board_->die(); }
  // Indexes of all nodes, by ply.
  [[nodiscard]] std::vector<std::vector<int>> levels() const;
  // A copy in which, of the lines to a position, the one through the nodes of highest priority is
  // its own. With it comes each node's index here, unless a repetition has set it apart.
  [[nodiscard]] std::pair<OpeningTree, std::vector<std::optional<int>>> reordered(
      std::span<const std::int64_t> priorities) const;

 private:
  OpeningTree(Opening start, std::shared_ptr<const Board> board);

  [[nodiscard]] std::unique_ptr<Board> board_at(int node) const;
  void add(int parent, int face, Successor successor);

  Opening start_;
  std::shared_ptr<const Board> board_;
  std::vector<Node> nodes_;
  std::unordered_map<std::uint64_t, int> by_ply_and_key_;
};

}  // namespace spar
