#include "coordinator/config/override.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "coordinator/config/yaml.h"
#include "engine/base/names.h"
#include "engine/base/words.h"
#include "engine/protocol/engine_option.h"

namespace spar {
namespace {

Node& item_of(Node& list, std::string_view name, const Location& where) {
  std::vector<std::string> places;
  std::vector<std::string_view> valid;
  for (Node& item : list.children) {
    const Node* label = item.kind == Node::Kind::kMap ? item.find("name") : nullptr;
    if (label != nullptr && label->scalar == name) return item;
    if (label != nullptr) valid.emplace_back(label->scalar);
    places.push_back(std::to_string(places.size()));
  }
  const auto place = std::ranges::find(places, name);
  if (place != places.end()) return list.children[place - places.begin()];
  valid.insert(valid.end(), places.begin(), places.end());
  throw InputError(where, unknown_name("item of " + list.key, name, valid));
}

Node& child_of(Node& parent, std::string_view name, const Location& where) {
  if (parent.kind == Node::Kind::kList) return item_of(parent, name, where);
  if (parent.kind == Node::Kind::kScalar) {
    throw InputError(where, fmt::format("{} is a single value, with no keys", parent.key));
  }
  parent.kind = Node::Kind::kMap;
  const auto found = std::ranges::find_if(parent.children, [&](const Node& child) {
    return parent.key == "options" ? option_key(child.key) == option_key(name) : child.key == name;
  });
  if (found != parent.children.end()) return *found;
  return parent.children.emplace_back(Node{.key = std::string(name), .where = where});
}

// Writes out what the config leaves implied, so that there is something to change.
void spell_out(Node& node) {
  if (node.key == "players" && node.kind == Node::Kind::kNull) {
    node.kind = Node::Kind::kList;
    node.children.push_back({.key = "the player", .where = node.where});
  }
  if (node.key == "weights" && node.kind != Node::Kind::kMap) {
    Node base =
        std::exchange(node, {.kind = Node::Kind::kMap, .key = node.key, .where = node.where});
    base.key = "base";
    if (base.kind == Node::Kind::kNull) {
      base.kind = Node::Kind::kScalar;
      base.scalar = "tuned";
    }
    node.children.push_back(std::move(base));
  }
}

// Options that come from a file are changed by a map after it.
Node& last_options(Node& options) {
  if (options.kind == Node::Kind::kScalar) {
    Node file = std::exchange(
        options, {.kind = Node::Kind::kList, .key = options.key, .where = options.where});
    options.children.push_back(std::move(file));
  }
  if (options.kind != Node::Kind::kList) return options;
  return options.children.emplace_back(Node{.key = options.key, .where = options.where});
}

}  // namespace

void apply_override(Node& config, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  const std::string path = assignment.substr(0, equals);
  const auto keys = split(path, '.');
  if (equals == std::string::npos || keys.size() > kDeepestYaml ||
      std::ranges::any_of(keys, &std::string_view::empty)) {
    throw InputError({"--set"},
                     fmt::format("{} is not PATH=VALUE, as in limit.nodes=500", quote(assignment)));
  }
  const Location where{"--set " + path};

  Node* parent = &config;
  for (const std::string_view key : std::span(keys).first(keys.size() - 1)) {
    parent = &child_of(*parent, key, where);
    spell_out(*parent);
    if (key == "options") parent = &last_options(*parent);
  }
  const std::size_t size_before = parent->children.size();
  Node& target = child_of(*parent, keys.back(), where);
  target = parse_yaml(assignment.substr(equals + 1), where.source, target.key);
  if (target.kind != Node::Kind::kNull) return;
  if (parent->children.size() > size_before) target.fail("the config has no such key to remove");
  parent->children.erase(parent->children.begin() + (&target - parent->children.data()));
}

}  // namespace spar
