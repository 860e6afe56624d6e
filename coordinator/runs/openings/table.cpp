#include "coordinator/runs/openings/table.h"

#include "coordinator/stats/pairs.h"
#include "engine/base/words.h"

namespace spar {
namespace {

Turns turns_of(std::string_view line) {
  const auto words = split_words(line);
  return {words.begin(), words.end()};
}

LineFigures figures_of(const OpeningTree::Node& node, const LineValue& value) {
  LineFigures figures{.games = value.tally.games(),
                      .distinct_games = value.tally.distinct_games(),
                      .first_wins = value.tally.games(Result::kFirstWins),
                      .draws = value.tally.games(Result::kDraw),
                      .second_wins = value.tally.games(Result::kSecondWins),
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

void add_lines(const OpeningTree& tree, const LineValues& values, int index, TableLines& table) {
  const OpeningTree::Node& node = tree.nodes()[index];
  for (const OpeningTree::Branch& branch : node.branches) {
    const OpeningTree::Node& child = tree.nodes()[branch.node];
    std::string moves = node.line;
    append_word(moves, branch.turns.front());
    const bool is_own_line = moves == child.line;
    OpeningLine line{figures_of(child, values[branch.node]), turns_of(moves), node.mover};
    line.mirrors.assign(branch.turns.begin() + 1, branch.turns.end());
    if (tree.die().size() > 1) line.face = tree.die()[branch.face].name;
    if (!is_own_line) line.same_as = turns_of(child.line);
    // The same move under another face is no transposition: each face needs its whole ranking.
    (child.parent == index ? table.lines : table.transpositions).push_back(std::move(line));
    if (is_own_line) add_lines(tree, values, branch.node, table);
  }
}

}  // namespace

OpeningTable make_table(const OpeningTree& tree, const LineValues& values, int plies,
                        std::string continuation) {
  OpeningTable table{.plies = plies,
                     .continuation = std::move(continuation),
                     .start = {figures_of(tree.nodes()[0], values[0])}};
  if (!tree.start().position.empty()) table.start.position = tree.start().position;
  table.start.moves = turns_of(tree.start().moves);
  add_lines(tree, values, 0, table.tree.emplace());
  return table;
}

std::vector<const OpeningLine*> OpeningTable::all_lines() const {
  std::vector<const OpeningLine*> all;
  if (!tree) return all;
  for (const auto* list : {&tree->lines, &tree->transpositions}) {
    for (const OpeningLine& line : *list) all.push_back(&line);
  }
  return all;
}

Opening OpeningTable::opening(const Turns& turns) const {
  Opening opening{.position = start.position.value_or("")};
  for (const Turns* line : {&start.moves, &turns}) {
    for (const std::string& turn : *line) append_word(opening.moves, turn);
  }
  return opening;
}

}  // namespace spar
