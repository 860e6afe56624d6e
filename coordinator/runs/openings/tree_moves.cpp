#include "coordinator/runs/openings/tree_moves.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_set>

#include <fmt/format.h>

#include "coordinator/stats/pairs.h"
#include "engine/base/words.h"
#include "engine/rules/turn.h"

namespace spar {

Turns turns_of(std::string_view line) {
  const auto words = split_words(line);
  return {words.begin(), words.end()};
}

std::string line_of(std::span<const std::string> turns) {
  return fmt::format("{}", fmt::join(turns, " "));
}

LineFigures figures_of(const OpeningTree::Node& node, const LineValue& value) {
  LineFigures figures{.games = value.tally.games(),
                      .distinct_games = value.tally.distinct_games(),
                      .first_wins = value.tally.games(Result::kFirstWins),
                      .draws = value.tally.games(Result::kDraw),
                      .second_wins = value.tally.games(Result::kSecondWins),
                      .fresh_games = value.fresh_games,
                      .best_play = value.best_play,
                      .result = node.result};
  if (!value.estimate) return figures;
  figures.first_score = value.estimate->score;
  figures.draw_rate = value.estimate->draw_rate;
  figures.mean_plies = value.estimate->mean_plies;
  // An interval that spans all possible scores says nothing.
  const double half_width = kZ95 * std::sqrt(value.estimate->variance);
  if (half_width < 1) figures.first_score95 = half_width;
  return figures;
}

TreeMoves moves_of(const OpeningTree& tree, const LineValues& values, const OpeningNames& names) {
  const auto& nodes = tree.nodes();
  std::vector<const OpeningName*> name_of(nodes.size());
  const auto own_name = [&](int node, const OpeningName* otherwise) {
    const auto named = names.find(nodes[node].key);
    return named != names.end() ? &named->second : otherwise;
  };
  TreeMoves moves;
  moves.reserve(nodes.size() + (nodes.size() / 4));
  for (int index = 0; index < std::ssize(nodes); ++index) {
    const OpeningTree::Node& node = nodes[index];
    name_of[index] = own_name(index, name_of[node.parent]);
    for (int number = 0; const OpeningTree::Branch& branch : node.branches) {
      const OpeningTree::Node& child = nodes[branch.node];
      TreeMove& move = moves.emplace_back(
          TreeMove{{figures_of(child, values[branch.node]), node.mover}, node.key, child.key});
      move.ply = node.ply;
      move.turn = branch.turns.front();
      move.mirrors.assign(branch.turns.begin() + 1, branch.turns.end());
      if (tree.die().size() > 1) move.face = tree.die()[branch.face].name;
      move.is_transposition = child.parent != index;
      if (number++ != child.branch || move.is_transposition)
        move.same_as = turns_of(tree.line(branch.node));
      move.first_games = values[branch.node].tally.first_games();
      if (const OpeningName* name = own_name(branch.node, name_of[index])) {
        if (!name->eco.empty()) move.eco = name->eco;
        move.name = name->name;
      }
    }
  }
  return moves;
}

void mark_main_moves(TreeMoves& moves, const std::function<double(const TreeMove&)>& merit) {
  std::map<std::optional<std::string>, TreeMove*> best_by_face;
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    TreeMove*& best = best_by_face.try_emplace(move->face, &*move).first->second;
    if (merit(*move) > merit(*best)) best = &*move;
    if (move + 1 != moves.end() && move[1].from == move->from && move[1].ply == move->ply) continue;
    for (const auto& [face, main] : best_by_face) main->is_main = main->games > 0;
    best_by_face.clear();
  }
}

// With few games, best play can be the same for all moves, and then their own scores decide.
double merit_by_best_play(const TreeMove& move) {
  if (move.result == win_for(move.mover)) return 2;
  if (!move.first_score) return -2;
  return for_mover(move.mover, move.best_play.value_or(0) + (1e-6 * *move.first_score));
}

void mark_moves_that_go_on(TreeMoves& moves) {
  std::unordered_set<std::uint64_t> with_moves;
  for (const TreeMove& move : moves) with_moves.insert(move.from + move.ply);
  for (TreeMove& move : moves) move.goes_on = with_moves.contains(move.to + move.ply + 1);
}

TreeLookup lookup_in(std::shared_ptr<const TreeMoves> moves, MoveEnd end) {
  auto order = std::make_shared<std::vector<std::pair<std::uint64_t, std::size_t>>>();
  for (const TreeMove& move : *moves)
    order->emplace_back(end == MoveEnd::kFrom ? move.from : move.to, order->size());
  std::ranges::sort(*order);
  return [moves = std::move(moves), order](std::uint64_t position) {
    TreeMoves found;
    for (const auto& [from, index] :
         std::ranges::equal_range(*order, position, {}, [](auto entry) { return entry.first; }))
      found.push_back((*moves)[index]);
    return found;
  };
}

TreeMoves moves_at(const TreeLookup& tree, std::uint64_t position, int ply) {
  TreeMoves moves = tree(position);
  std::erase_if(moves, [&](const TreeMove& move) { return move.ply != ply; });
  return moves;
}

TreeMoves moves_however_reached(const TreeLookup& tree, std::uint64_t position, int ply) {
  TreeMoves moves = tree(position);
  std::map<int, std::int64_t> games;
  for (const TreeMove& move : moves) games[move.ply] += move.popularity();
  if (!games.empty() && !games.contains(ply))
    ply = std::ranges::max_element(games, {}, [](auto entry) { return entry.second; })->first;
  std::erase_if(moves, [&](const TreeMove& move) { return move.ply != ply; });
  return moves;
}

TreeMoves on_board(const Board& board, TreeMoves moves) {
  TreeMoves found;
  const auto rolled = board.clone();
  for (TreeMove& move : moves) {
    if (move.face) rolled->roll(find_face(board.die(), *move.face));
    const std::vector<Successor> own = successors(*rolled, move.to);
    if (own.empty()) continue;
    move.turn = own[0].turns.front();
    move.mirrors.assign(own[0].turns.begin() + 1, own[0].turns.end());
    found.push_back(std::move(move));
  }
  return found;
}

Turns main_line_of(const TreeLookup& tree, const Board& start, int ply) {
  Turns line;
  for (const auto board = start.clone();;) {
    TreeMoves moves = moves_at(tree, position_key(*board), ply++);
    std::erase_if(moves, [](const TreeMove& move) { return !move.is_main; });
    const TreeMoves mains = on_board(*board, std::move(moves));
    if (mains.empty()) return line;
    line.push_back(std::ranges::max_element(mains, {}, &TreeMove::popularity)->turn);
    board->play(read_turn(*board, line.back()));
  }
}

}  // namespace spar
