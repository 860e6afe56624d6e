#include "coordinator/config/weights_file.h"

#include <fmt/core.h>

#include "coordinator/config/values_file.h"

namespace spar {
namespace {

SourcedWeights read_any(const Node& node, const GameInfo& game, int depth);

SourcedWeights read_map(const Node& node, const GameInfo& game, std::string source, int depth) {
  if (node.entries().empty()) node.fail("no weight is given");
  const Node* base = node.find("base");
  SourcedWeights read =
      base != nullptr ? read_any(*base, game, depth + 1) : SourcedWeights{game.blank_engine(), ""};
  std::size_t unnamed = game.weights.size();
  for (const Node& entry : node.entries()) {
    if (&entry == base) continue;
    const Tunable tunable = located(entry.where, [&] { return game.find_tunable(entry.key); });
    read.setting[tunable.index] = static_cast<int>(entry.integer(tunable.min, tunable.max));
    if (tunable.is_weight) --unnamed;
  }
  if (base != nullptr) {
    source += ", over " + read.source;
  } else if (unnamed > 0) {
    source += fmt::format(", with 0 for the {} it does not name, as it has no base", unnamed);
  }
  read.source = std::move(source);
  return read;
}

SourcedWeights read_any(const Node& node, const GameInfo& game, int depth) {
  constexpr int kMostBases = 8;
  if (depth > kMostBases) node.fail(fmt::format("more than {} bases; is it a loop?", kMostBases));
  if (node.kind != Node::Kind::kScalar) return read_map(node, game, "the config", depth);
  if (node.text() == "tuned") return {.setting = game.tuned_engine(), .source = "tuned"};
  if (node.text() == "plain") return {.setting = game.plain_engine(), .source = "plain"};

  const InputFile file = node.file("weights are tuned, plain, a file or a map");
  Node map = load_values(file, "a weights file");
  map.carry(node.carried);
  SourcedWeights read = read_map(map, game, printable(file.path.string()), depth);
  read.files.push_back(file.path);
  return read;
}

}  // namespace

SourcedWeights read_weights(const Node& node, const GameInfo& game) {
  return read_any(node, game, 0);
}

}  // namespace spar
