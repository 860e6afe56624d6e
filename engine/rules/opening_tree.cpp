#include "engine/rules/opening_tree.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/random.h"
#include "engine/base/words.h"
#include "engine/rules/turn.h"

namespace spar {
namespace {

// A position that ends the game by repetition is not the same as its first occurrence.
std::uint64_t key_of(const Board& board) {
  return derive(board.symmetric_hash(), result_text(board.ending().result));
}

}  // namespace

OpeningTree::OpeningTree(const Game& game, const Opening& start)
    : start_{.position = start.position, .moves = start.moves},
      board_(open_game(game, start_).board),
      nodes_{
          {.key = key_of(*board_), .mover = board_->mover(), .result = board_->ending().result}} {}

bool OpeningTree::begins_at(const Board& board) const { return key_of(board) == nodes_[0].key; }

void OpeningTree::grow_all(int plies) {
  // Breadth first, as new nodes join the end.
  for (int node = 0; node < std::ssize(nodes_) && nodes_[node].ply < plies; ++node) {
    for (int face = 0; face < std::ssize(die()); ++face) add_branches(node, face, std::nullopt);
  }
}

std::optional<int> OpeningTree::follow(int node, int face, const Board& board) {
  const std::uint64_t key = key_of(board);
  const auto known = [&]() -> std::optional<int> {
    for (const Branch& branch : nodes_[node].branches) {
      if (branch.face == face && nodes_[branch.node].key == key) return branch.node;
    }
    return std::nullopt;
  };
  if (const auto next = known()) return next;
  add_branches(node, face, key);
  return known();
}

void OpeningTree::add_branches(int node, int face, std::optional<std::uint64_t> only_key) {
  const auto board = board_->clone();
  for (const auto turn : split_words(nodes_[node].line)) board->play(read_turn(*board, turn));
  board->roll(face);

  std::map<std::string, std::unique_ptr<Board>> boards_by_turn;
  for (int move = 0; move < board->legal_count(); ++move) {
    auto next = board->clone();
    std::string turn;
    play_and_write(*next, move, turn);
    if (!only_key || key_of(*next) == only_key) boards_by_turn[turn] = std::move(next);
  }
  for (const auto& [turn, next] : boards_by_turn) {
    const int child = find_or_add(node, turn, *next);
    std::vector<Branch>& branches = nodes_[node].branches;
    const auto twin = std::ranges::find_if(branches, [&](const Branch& branch) {
      return branch.face == face && branch.node == child;
    });
    if (twin != branches.end()) {
      twin->turns.push_back(turn);
    } else if (++branches_ <= kMostBranches) {
      branches.push_back({.face = face, .turns = {turn}, .node = child});
    } else {
      throw InputError(fmt::format("there are more than {} lines; use fewer plies", kMostBranches));
    }
  }
}

int OpeningTree::find_or_add(int parent, const std::string& turn, const Board& board) {
  Node node{.line = nodes_[parent].line,
            .parent = parent,
            .ply = nodes_[parent].ply + 1,
            .key = key_of(board),
            .mover = board.mover(),
            .result = board.ending().result};
  append_word(node.line, turn);
  const auto [entry, is_new] = by_ply_and_key_.try_emplace({node.ply, node.key}, nodes_.size());
  if (is_new) nodes_.push_back(std::move(node));
  return entry->second;
}

std::vector<std::vector<int>> OpeningTree::levels() const {
  std::vector<std::vector<int>> levels;
  for (int node = 0; node < std::ssize(nodes_); ++node) {
    if (nodes_[node].ply == std::ssize(levels)) levels.emplace_back();
    levels[nodes_[node].ply].push_back(node);
  }
  return levels;
}

}  // namespace spar
