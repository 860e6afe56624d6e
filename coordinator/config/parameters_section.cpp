#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "coordinator/config/sections.h"
#include "engine/input/text_file.h"
#include "engine/input/words.h"
#include "engine/records/formats.h"

namespace spar {
namespace {

constexpr double kLargest = 1e15;
constexpr std::size_t kMostParameters = 10'000;

// OpenBench writes "name, int, start, min, max, c_end, r_end", and Fishtest the same without a
// type. The line becomes the map that a config would have.
Node node_of_line(const std::string& line, const Location& where) {
  std::vector<std::string_view> keys = {"name", "start", "min", "max", "c_end", "r_end"};
  const auto cells = split(line, ',');
  if (cells.size() > 1 && (trim(cells[1]) == "int" || trim(cells[1]) == "float"))
    keys.insert(keys.begin() + 1, "type");
  if (cells.size() != keys.size() && cells.size() != keys.size() - 2) {
    throw InputError(
        where,
        "expected name, [int or float,] start, min, max[, c_end, r_end], with commas between them");
  }
  Node node{.kind = Node::Kind::kMap, .key = "a parameter", .where = where};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::string_view cell = trim(cells[i]);
    if (cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"'))
      cell = cell.substr(1, cell.size() - 2);
    node.children.push_back({.kind = Node::Kind::kScalar,
                             .key = std::string(keys[i]),
                             .scalar = std::string(cell),
                             .where = where});
  }
  return node;
}

std::vector<Node> nodes_of_file(const std::filesystem::path& path) {
  TextFile file(path);
  file.allow(std::size_t{1} << 20, "a file of parameters");
  std::vector<Node> nodes;
  while (const auto line = next_filled_line(file))
    nodes.push_back(node_of_line(*line, file.where()));
  return nodes;
}

bool is_whole(double value) { return value == std::floor(value); }

Parameter read_parameter(const Node& node, const Player& player, const GameInfo& game) {
  constexpr std::array<std::string_view, 2> kTypes = {"int", "float"};
  node.allow_only({"name", "type", "start", "min", "max", "c_end", "r_end"});
  Parameter parameter{.where = node.where, .name = read_name(node.at("name"))};
  const double largest = player.external ? kLargest : kMaxWeight;
  parameter.min = node.at("min").real(-largest, largest);
  parameter.max = node.at("max").real(-largest, largest);
  if (parameter.max <= parameter.min) node.at("max").fail("max must be above min");
  parameter.start = node.at("start").real(parameter.min, parameter.max);

  const bool all_whole =
      is_whole(parameter.start) && is_whole(parameter.min) && is_whole(parameter.max);
  const Node* type = node.find("type");
  parameter.is_integer = type != nullptr ? type->choice(kTypes) == 0 : all_whole;
  if (parameter.is_integer && !all_whole)
    node.fail("start, min and max of an int are whole numbers");
  if (!player.external) {
    located(node.where, [&] { return game.find_weight(parameter.name); });
    if (!parameter.is_integer) node.fail("the built-in engine's weights are whole numbers");
  } else if (option_key(parameter.name) == "threads") {
    node.fail("Threads cannot be tuned, since it decides how many cores a game takes");
  }

  const Node* c_end = node.find("c_end");
  const Node* r_end = node.find("r_end");
  parameter.c_end =
      c_end != nullptr ? c_end->real(1e-12, kLargest) : (parameter.max - parameter.min) / 20;
  parameter.r_end = r_end != nullptr ? r_end->real(1e-12, 1000) : 0.002;
  return parameter;
}

}  // namespace

std::vector<Parameter> read_parameters(const Node& node, const Player& player,
                                       const GameInfo& game) {
  const std::vector<Node> from_file =
      node.kind == Node::Kind::kScalar ? nodes_of_file(node.path()) : std::vector<Node>();
  const std::span<const Node> items = node.kind == Node::Kind::kScalar ? from_file : node.items();
  if (items.empty() || items.size() > kMostParameters)
    node.fail(fmt::format("a tune has 1 to {} parameters", kMostParameters));
  std::vector<Parameter> parameters;
  std::set<std::string> keys;
  for (const Node& item : items) {
    parameters.push_back(read_parameter(item, player, game));
    if (!keys.insert(option_key(parameters.back().name)).second) {
      item.fail(fmt::format("the parameter {} is repeated", quote(parameters.back().name)));
    }
  }
  return parameters;
}

}  // namespace spar
