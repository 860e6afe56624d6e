#include "engine/rules/opening_tree.h"

#include <algorithm>
#include <queue>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/random.h"
#include "engine/base/words.h"
#include "engine/rules/turn.h"

namespace spar {

std::uint64_t position_key(const Board& board) {
  return (board.symmetric_hash() << 1) | (board.ending().over() ? 1 : 0);
}

std::vector<Successor> successors(const Board& board, std::optional<std::uint64_t> only) {
  std::vector<std::pair<std::string, int>> moves;
  for (int move = 0; move < board.legal_count(); ++move) {
    if (!only || board.symmetric_hash_after(move) << 1 == *only >> 1 << 1)
      moves.emplace_back(roll_prefix(board) + board.move_text(move), move);
  }
  std::ranges::sort(moves);

  std::vector<Successor> found;
  for (auto& [turn, move] : moves) {
    const auto next = board.clone();
    next->play(move);
    const std::uint64_t key = position_key(*next);
    if (only && key != only) continue;
    auto twin = std::ranges::find(found, key, &Successor::key);
    if (twin == found.end()) {
      twin = found.insert(
          twin,
          {.key = key, .move = move, .mover = next->mover(), .result = next->ending().result});
    }
    twin->turns.push_back(std::move(turn));
  }
  return found;
}

OpeningTree::OpeningTree(const Game& game, const Opening& start)
    : OpeningTree({.position = start.position, .moves = start.moves},
                  open_game(game, {.position = start.position, .moves = start.moves}).board) {}

OpeningTree::OpeningTree(Opening start, std::shared_ptr<const Board> board)
    : start_(std::move(start)),
      board_(std::move(board)),
      nodes_{{.key = position_key(*board_),
              .mover = board_->mover(),
              .result = board_->ending().result}},
      by_ply_and_key_{{derive(nodes_[0].key, 0), 0}} {}

void OpeningTree::grow_all(int plies) {
  std::size_t branches = 0;
  // Breadth first, as new nodes join the end.
  for (int node = 0; node < std::ssize(nodes_) && nodes_[node].ply < plies; ++node) {
    expand(node);
    branches += nodes_[node].branches.size();
    if (branches > kMostBranches) {
      throw InputError(fmt::format("there are more than {} lines; use fewer plies, or grow: true",
                                   kMostBranches));
    }
  }
}

void OpeningTree::expand(int node) {
  const auto board = board_at(node);
  for (int face = 0; face < std::ssize(die()); ++face) {
    board->roll(face);
    for (Successor& successor : successors(*board)) add(node, face, std::move(successor));
  }
}

bool OpeningTree::add_branch(int node, int face, std::uint64_t key) {
  const auto board = board_at(node);
  if (board->has_die()) board->roll(face);
  std::vector<Successor> found = successors(*board, key);
  if (!found.empty()) add(node, face, std::move(found[0]));
  return !found.empty();
}

void OpeningTree::add(int parent, int face, Successor successor) {
  const int ply = nodes_[parent].ply + 1;
  const auto [entry, is_new] =
      by_ply_and_key_.try_emplace(derive(successor.key, ply), nodes_.size());
  if (is_new) {
    nodes_.push_back({.parent = parent,
                      .branch = static_cast<int>(nodes_[parent].branches.size()),
                      .ply = ply,
                      .key = successor.key,
                      .mover = successor.mover,
                      .result = successor.result});
  }
  nodes_[parent].branches.push_back(
      {.face = face, .turns = std::move(successor.turns), .node = entry->second});
}

std::optional<int> OpeningTree::find(int ply, std::uint64_t key) const {
  const auto found = by_ply_and_key_.find(derive(key, ply));
  return found == by_ply_and_key_.end() ? std::nullopt : std::optional(found->second);
}

std::string OpeningTree::line(int node) const {
  if (node == 0) return "";
  const Node& last = nodes_[node];
  std::string turns = line(last.parent);
  append_word(turns, nodes_[last.parent].branches[last.branch].turns.front());
  return turns;
}

std::unique_ptr<Board> OpeningTree::board_at(int node) const {
  std::vector<std::string_view> turns(nodes_[node].ply);
  for (const Node* last = &nodes_[node]; last->ply > 0; last = &nodes_[last->parent])
    turns[last->ply - 1] = nodes_[last->parent].branches[last->branch].turns.front();
  auto board = board_->clone();
  std::string unused;
  for (std::span<const std::string_view> rest = turns; !rest.empty();) {
    std::size_t played = board->skim(rest, unused);
    if (played == 0) board->play(read_turn(*board, rest[played++]));
    rest = rest.subspan(played);
  }
  return board;
}

std::vector<std::vector<int>> OpeningTree::levels() const {
  std::vector<std::vector<int>> levels;
  for (int node = 0; node < std::ssize(nodes_); ++node) {
    if (nodes_[node].ply == std::ssize(levels)) levels.emplace_back();
    levels[nodes_[node].ply].push_back(node);
  }
  return levels;
}

std::pair<OpeningTree, std::vector<std::optional<int>>> OpeningTree::reordered(
    std::span<const std::int64_t> priorities) const {
  OpeningTree copy(start_, board_);
  std::vector<std::optional<int>> originals = {0};
  std::priority_queue<std::pair<std::int64_t, int>> waiting;
  for (waiting.emplace(0, 0); !waiting.empty();) {
    copy.expand(waiting.top().second);
    waiting.pop();
    for (int node = static_cast<int>(originals.size()); node < std::ssize(copy.nodes_); ++node) {
      const auto own = originals.emplace_back(find(copy.nodes_[node].ply, copy.nodes_[node].key));
      if (own && !nodes_[*own].branches.empty()) waiting.emplace(priorities[*own], node);
    }
  }
  return {std::move(copy), std::move(originals)};
}

}  // namespace spar
