#include "coordinator/openings/table_json.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "coordinator/stats/pairs.h"
#include "engine/input/words.h"

namespace spar {
namespace {

Json value_json(const OpeningTree::Node& node, const LineValue& value) {
  const auto figure = [&](double Estimate::* field) {
    return value.estimate ? Json((*value.estimate).*field) : Json();
  };
  // An interval that spans all possible scores says nothing.
  const double half_width = value.estimate ? kZ95 * std::sqrt(value.estimate->variance) : 1;
  return {{"games", value.tally.games()},
          {"distinct_games", value.tally.distinct_games()},
          {"first_wins", value.tally.games(Result::kFirstWins)},
          {"draws", value.tally.games(Result::kDraw)},
          {"second_wins", value.tally.games(Result::kSecondWins)},
          {"first_score", figure(&Estimate::score)},
          {"first_score95", half_width < 1 ? Json(half_width) : Json()},
          {"best_play", value.best_play},
          {"draw_rate", figure(&Estimate::draw_rate)},
          {"mean_plies", figure(&Estimate::mean_plies)},
          {"result", result_text(node.result)}};
}

void add_lines(const OpeningTree& tree, const LineValues& values, int index, Json& lines,
               Json& transpositions) {
  const OpeningTree::Node& node = tree.nodes()[index];
  for (const OpeningTree::Branch& branch : node.branches) {
    const OpeningTree::Node& child = tree.nodes()[branch.node];
    std::string moves = node.line;
    append_word(moves, branch.turns.front());
    const bool is_own_line = moves == child.line;

    Json line = {{"moves", split_words(moves)},
                 {"mover", side_name(node.mover)},
                 {"mirrors", std::vector(branch.turns.begin() + 1, branch.turns.end())}};
    if (tree.die().size() > 1) line["face"] = tree.die()[branch.face].name;
    if (!is_own_line) line["same_as"] = split_words(child.line);
    line.update(value_json(child, values[branch.node]));
    // The same move under another face is no transposition: each face needs its whole ranking.
    (child.parent == index ? lines : transpositions).push_back(std::move(line));
    if (is_own_line) add_lines(tree, values, branch.node, lines, transpositions);
  }
}

}  // namespace

Json opening_table_json(const OpeningTree& tree, const LineValues& values) {
  Json start = {{"position", tree.start().position.empty() ? Json() : Json(tree.start().position)},
                {"moves", split_words(tree.start().moves)}};
  start.update(value_json(tree.nodes()[0], values[0]));
  Json lines = Json::array();
  Json transpositions = Json::array();
  add_lines(tree, values, 0, lines, transpositions);

  Json table = {{"start", std::move(start)}, {"lines", nullptr}, {"transpositions", nullptr}};
  table["lines"] = std::move(lines);
  table["transpositions"] = std::move(transpositions);
  return table;
}

bool has_opening_table(const Json& summary) { return summary.contains("start"); }

Opening opening_of(const Json& table, const Json& turns) {
  const Json& start = table.at("start");
  Opening opening{.position = start.at("position").is_null() ? "" : start.at("position")};
  for (const Json* line : {&start.at("moves"), &turns}) {
    for (const Json& turn : *line) append_word(opening.moves, turn.get<std::string>());
  }
  return opening;
}

}  // namespace spar
