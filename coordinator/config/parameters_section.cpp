#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "coordinator/config/parameter_lines.h"
#include "coordinator/config/sections.h"
#include "engine/input/words.h"

namespace spar {
namespace {

constexpr double kLargest = 1e15;
constexpr std::size_t kMostParameters = 10'000;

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
      node.kind == Node::Kind::kScalar ? load_parameter_lines(node.path()) : std::vector<Node>();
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
