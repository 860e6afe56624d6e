#include "coordinator/config/presets.h"

#include <algorithm>
#include <utility>

#include "coordinator/config/yaml.h"

namespace spar {
namespace {

void erase_key(Node& map, std::string_view key) {
  std::erase_if(map.children, [&](const Node& entry) { return entry.key == key; });
}

void set_key(Node& map, std::string_view key, const std::string& text) {
  erase_key(map, key);
  map.children.push_back(
      {.kind = Node::Kind::kScalar, .key = std::string(key), .scalar = text, .where = map.where});
}

// A list, in which later options override earlier ones.
Node joined_options(const Node& below, const Node& above) {
  Node list{.kind = Node::Kind::kList, .key = above.key, .where = above.where};
  for (const Node* options : {&below, &above}) {
    const auto parts =
        options->kind == Node::Kind::kList ? options->items() : std::span(options, 1);
    list.children.insert(list.children.end(), parts.begin(), parts.end());
  }
  return list;
}

// The keys of `above` replace those of `below`, but `options`, `match` and its `sprt` are merged.
Node laid_over(Node below, const Node& above) {
  for (const Node& entry : above.entries()) {
    Node merged = entry;
    if (const Node* known = below.find(entry.key)) {
      if (entry.key == "options") merged = joined_options(*known, entry);
      if (entry.key == "match" || entry.key == "sprt") merged = laid_over(*known, entry);
    }
    erase_key(below, entry.key);
    below.children.push_back(std::move(merged));
  }
  below.kind = Node::Kind::kMap;
  return below;
}

Node load_preset(const Node& name) {
  Node preset = load_yaml(name.file(), "the preset");
  if (preset.entries().empty()) preset.fail("the preset is empty");
  if (const Node* players = preset.find("players")) players->fail("a preset has no players");
  if (const Node* other = preset.find("preset")) other->fail("a preset cannot have a preset");
  preset.carry(name.carried);
  return preset;
}

}  // namespace

Node with_preset(Node config) {
  const Node* name = config.find("preset");
  if (name == nullptr) return config;
  Node preset = load_preset(*name);
  if (preset.find("game") == nullptr) set_key(preset, "game", "chess");
  erase_key(config, "preset");
  return laid_over(std::move(preset), config);
}

const Node* next_preset(const Node& config) {
  const Node* match = config.find("match");
  return match != nullptr ? match->find("then") : nullptr;
}

Node next_stage_of(const Node& config, std::size_t index, const std::string& winner,
                   const std::string& base) {
  const Node preset = load_preset(config.at("match").at("then"));
  if (const Node* game = preset.find("game");
      game != nullptr && game->text() != config.at("game").text())
    game->fail("the stage before plays " + config.at("game").text());

  Node players = config.at("players");
  players.children = {players.children.at(index), players.children.back()};
  for (Node& player : players.children) {
    player.kind = Node::Kind::kMap;
    set_key(player, "name", &player == players.children.data() ? winner : base);
  }
  Node stage = config;
  for (const char* key : {"match", "seed", "players"}) erase_key(stage, key);
  stage.children.push_back(std::move(players));
  stage.key = preset.key;
  stage.where = preset.where;
  return laid_over(std::move(stage), preset);
}

}  // namespace spar
