#include "coordinator/runs/openings/table.h"

#include <algorithm>
#include <map>
#include <queue>
#include <ranges>
#include <tuple>

#include "engine/base/words.h"
#include "engine/rules/turn.h"

namespace spar {
namespace {

// Those that a list has room for: the main moves from the start first, then the most played.
TreeMoves leading_moves(const TreeLookup& tree, std::uint64_t start) {
  TreeMoves seen;
  // Whether only main moves lead to it, its games, and its place in `seen`, negated.
  std::priority_queue<std::tuple<bool, std::int64_t, std::ptrdiff_t>> waiting;
  const auto look_at = [&](std::uint64_t position, int ply, bool is_main) {
    for (TreeMove& move : moves_at(tree, position, ply)) {
      waiting.emplace(is_main && move.is_main && !move.face, move.popularity(), -std::ssize(seen));
      seen.push_back(std::move(move));
    }
  };
  look_at(start, 0, true);
  std::vector<std::ptrdiff_t> chosen;
  while (!waiting.empty() && chosen.size() < OpeningTree::kMostBranches) {
    const auto [is_main, games, negated] = waiting.top();
    waiting.pop();
    chosen.push_back(-negated);
    if (const TreeMove& move = seen[-negated]; !move.same_as)
      look_at(move.to, move.ply + 1, is_main);
  }
  std::ranges::sort(chosen);
  TreeMoves moves;
  moves.reserve(chosen.size());
  for (const std::ptrdiff_t place : chosen) moves.push_back(std::move(seen[place]));
  return moves;
}

void visit_below(const TreeLookup& tree, std::uint64_t position, Turns& line,
                 const std::function<void(const Turns&, const TreeMove&)>& visit) {
  for (const TreeMove& move : moves_at(tree, position, static_cast<int>(line.size()))) {
    line.push_back(move.turn);
    visit(line, move);
    if (!move.same_as) visit_below(tree, move.to, line, visit);
    line.pop_back();
  }
}

std::vector<OpeningLine> trial_along(const Turns& main_line, const TreeLookup& tree, Board& board) {
  std::vector<OpeningLine> trial;
  for (Turns line; const std::string& turn : main_line) {
    TreeMoves moves =
        on_board(board, moves_at(tree, position_key(board), static_cast<int>(line.size())));
    board.play(read_turn(board, turn));
    const auto face = std::ranges::find(moves, turn, &TreeMove::turn)->face;
    std::erase_if(moves, [&](const TreeMove& move) {
      return move.face != face || (!move.is_main && move.fresh_games.value_or(0) == 0);
    });
    std::ranges::stable_sort(moves, std::greater(), [](const TreeMove& move) {
      return std::pair(move.is_main, move.fresh_games);
    });
    for (const TreeMove& move : moves | std::views::take(2)) {
      const MoveFacts& facts = move;
      trial.emplace_back(OpeningLine{facts, line}).moves.push_back(move.turn);
    }
    line.push_back(turn);
  }
  return trial;
}

}  // namespace

void for_each_line(const TreeLookup& tree, std::uint64_t start,
                   const std::function<void(const Turns&, const TreeMove&)>& visit) {
  Turns line;
  visit_below(tree, start, line, visit);
}

OpeningTable make_table(const Game& game, const OpeningTree& tree, const LineValue& root,
                        TreeMoves moves) {
  OpeningTable table{.start = {figures_of(tree.nodes()[0], root)}, .line_count = moves.size()};
  if (!tree.start().position.empty()) table.start.position = tree.start().position;
  table.start.moves = turns_of(tree.start().moves);
  mark_moves_that_go_on(moves);
  table.moves = std::make_shared<TreeMoves>(std::move(moves));
  table.main_line = main_line_of(lookup_in(table.moves), *open_game(game, table.opening()).board);
  return table;
}

void OpeningTable::list_lines(const TreeLookup& tree, const Game& game) {
  const auto board = open_game(game, opening()).board;
  if (!main_line) main_line = main_line_of(tree, *board);
  const std::uint64_t root = position_key(*board);
  TableLines all;
  // The same move under another face is no transposition: each face needs its whole ranking.
  for_each_line(lookup_in(std::make_shared<TreeMoves>(leading_moves(tree, root))), root,
                [&](const Turns& line, const TreeMove& move) {
                  const MoveFacts& facts = move;
                  (move.is_transposition ? all.transpositions : all.lines).push_back({facts, line});
                });
  if (kind == TreeKind::kGrown) all.trial = trial_along(*main_line, tree, *board);
  listed = std::move(all);
}

TreeMoves moves_of_listed(const OpeningTable& table, const Game& game) {
  if (!table.listed) return {};
  const TableLines& listed = *table.listed;
  std::map<Turns, TreeMoves> by_line;
  const auto start = open_game(game, table.opening()).board;
  for (const auto* list : {&listed.lines, &listed.transpositions}) {
    for (const OpeningLine& line : *list) {
      const MoveFacts& facts = line;
      TreeMove move{facts};
      const auto board = start->clone();
      for (const std::string& turn : line.moves) {
        move.from = position_key(*board);
        board->play(read_turn(*board, turn));
      }
      move.to = position_key(*board);
      move.ply = static_cast<int>(line.moves.size()) - 1;
      move.turn = line.moves.back();
      move.is_transposition = list == &listed.transpositions;
      by_line[Turns(line.moves.begin(), line.moves.end() - 1)].push_back(std::move(move));
    }
  }
  TreeMoves moves;
  for (auto& [line, replies] : by_line) std::ranges::move(replies, std::back_inserter(moves));
  mark_main_moves(moves, merit_by_best_play);
  mark_moves_that_go_on(moves);
  return moves;
}

std::vector<const OpeningLine*> TableLines::all() const {
  std::vector<const OpeningLine*> both;
  for (const auto* list : {&lines, &transpositions}) {
    for (const OpeningLine& line : *list) both.push_back(&line);
  }
  return both;
}

Opening OpeningTable::opening(const Turns& turns) const {
  Opening opening{.position = start.position.value_or("")};
  for (const Turns* line : {&start.moves, &turns}) {
    for (const std::string& turn : *line) append_word(opening.moves, turn);
  }
  return opening;
}

}  // namespace spar
