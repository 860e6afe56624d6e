#include "coordinator/config/weights_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/config/yaml.h"

namespace spar {
namespace {

SourcedWeights read_any(const Node& node, const GameInfo& game, int depth);

SourcedWeights read_map(const Node& node, const GameInfo& game, std::string source, int depth) {
  if (node.entries().empty()) node.fail("no weight is given");
  const Node* base = node.find("base");
  SourcedWeights read = base != nullptr ? read_any(*base, game, depth + 1)
                                        : SourcedWeights{Weights(game.weights.size()), ""};
  for (const Node& entry : node.entries()) {
    if (&entry == base) continue;
    const std::size_t index = located(entry.where, [&] { return game.find_weight(entry.key); });
    read.weights[index] = static_cast<int>(entry.integer(-kMaxWeight, kMaxWeight));
  }
  if (base != nullptr) {
    source += ", over " + read.source;
  } else if (const std::size_t unnamed = game.weights.size() - node.entries().size(); unnamed > 0) {
    source += fmt::format(", with 0 for the {} it does not name (`base: tuned` would fill them in)",
                          unnamed);
  }
  read.source = std::move(source);
  return read;
}

SourcedWeights read_any(const Node& node, const GameInfo& game, int depth) {
  constexpr int kMostBases = 8;
  if (depth > kMostBases) node.fail(fmt::format("more than {} bases; is it a loop?", kMostBases));
  if (node.kind != Node::Kind::kScalar) return read_map(node, game, "the config", depth);
  if (node.text() == "tuned") return {.weights = game.tuned_weights(), .source = "tuned"};
  if (node.text() == "plain") return {.weights = game.plain_weights(), .source = "plain"};

  const std::filesystem::path file = node.path();
  if (std::error_code ignored; !exists(file, ignored)) {
    node.fail(fmt::format("there is no file '{}'; weights are tuned, plain, a file or a map",
                          file.string()));
  }
  SourcedWeights read =
      read_map(load_yaml(file, "a weights file"), game, printable(file.string()), depth);
  read.files.push_back(file);
  return read;
}

}  // namespace

SourcedWeights read_weights(const Node& node, const GameInfo& game) {
  return read_any(node, game, 0);
}

Json weights_json(const Weights& weights, const GameInfo& game) {
  Json named = Json::object();
  for (std::size_t i = 0; i < weights.size(); ++i) named[game.weights[i].name] = weights[i];
  return named;
}

}  // namespace spar
