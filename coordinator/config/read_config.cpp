#include "coordinator/config/read_config.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "coordinator/config/override.h"
#include "coordinator/config/sections.h"
#include "coordinator/config/yaml.h"
#include "engine/input/names.h"
#include "engine/input/words.h"
#include "engine/registry.h"

namespace spar {
namespace {

std::string read_run_name(const Node& node) {
  const std::string name = read_name(node);
  if (name == "latest" || std::ranges::all_of(name, is_digit)) {
    node.fail("a run's name cannot be a number or 'latest', since those pick runs too");
  }
  return name;
}

RuleValues read_rules(const Node* node, const GameInfo& game) {
  RuleValues rules = game.usual_rules();
  if (node == nullptr) return rules;
  for (const Node& rule : node->entries()) {
    const std::string& value = rule.text();
    located(rule.where, [&] { game.set_rule(rules, rule.key, value); });
  }
  return rules;
}

const Node& section_for(const Node& root, std::string_view kind) {
  for (const std::string_view section : kRunKinds) {
    const Node* node = root.find(section);
    if (node == nullptr || section == kind) continue;
    node->fail(root.find(kind) == nullptr
                   ? fmt::format("this config is for `spar {}`, not `spar {}`", section, kind)
                   : fmt::format("a config describes one run, but this has both {} and {}", kind,
                                 section));
  }
  return root.at(kind);
}

}  // namespace

std::string read_name(const Node& node) {
  constexpr std::size_t kLongest = 100;
  const std::string_view name = trim(node.text());
  if (name.empty() || name.size() > kLongest || !is_plain_text(name)) {
    node.fail(fmt::format("a name is 1 to {} bytes of UTF-8 text on one line", kLongest));
  }
  return std::string(name);
}

Config read_config(const Node& root, std::string_view kind, const EngineList& listed) {
  root.allow_only({"game", "name", "priority", "rules", "seed", "limit", "start_from", "start",
                   "players", "time_margin", "timeout", "adjudicate", "match", "tune", "openings"});
  const Node& game = root.at("game");
  const Node& section = section_for(root, kind);
  Config config;
  const std::string& game_name = game.text();
  config.game =
      &located(game.where, [&]() -> const GameInfo& { return find_game_of_run(game_name); });
  if (const Node* name = root.find("name")) config.name = read_run_name(*name);
  if (const Node* priority = root.find("priority")) {
    config.priority = static_cast<int>(priority->integer(-1000, 1000));
  }
  config.rules = read_rules(root.find("rules"), *config.game);
  const Node* seed = root.find("seed");
  config.seed = seed == nullptr ? 1 : seed->integer(0, std::numeric_limits<std::int64_t>::max());
  config.start_from = read_start_from(root, *make_game(*config.game, config.rules), kind);
  config.players = read_players(root, *config.game, listed);
  if (const Node* adjudicate = root.find("adjudicate")) read_adjudicate(*adjudicate, config);

  if (kind == MatchSettings::kKind) {
    config.settings = read_match(section, config);
  } else if (kind == TuneSettings::kKind) {
    config.settings = read_tune(section, config);
  } else {
    config.settings = read_openings(section, config);
  }
  return config;
}

Config load_config(const std::filesystem::path& file, std::string_view kind,
                   std::span<const std::string> overrides, const EngineList& listed) {
  Node root = load_yaml(file, "the config");
  for (const std::string& assignment : overrides) apply_override(root, assignment);
  return read_config(root, kind, listed);
}

}  // namespace spar
