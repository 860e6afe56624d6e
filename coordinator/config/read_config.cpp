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

void read_scale_clocks(const Node& node, Config& config) {
  if (!node.text().empty() && is_digit(node.text()[0])) {
    config.speed = node.integer(1000, 1'000'000'000);
  } else {
    config.scales_clocks = node.choice(std::array<std::string_view, 2>{"true", "false"}) == 0;
  }
}

std::string_view kind_of(const Node& root) {
  for (const std::string_view kind : kRunKinds) {
    if (root.find(kind) != nullptr) return kind;
  }
  root.fail("the config lacks a run: one of the keys tune, match and openings");
}

Config read_carried(const Submission& submission, CarriedFiles& files, const EngineList& listed) {
  const auto file = files.find(submission.config);
  if (!file) throw InputError({submission.config}, "there is no such file");
  Node root = load_yaml(*file, "the config");
  for (const std::string& assignment : submission.overrides) apply_override(root, assignment);
  root.carry(&files);
  return read_config(root, "", listed);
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
  root.allow_only({"game", "name", "priority", "share", "scale_clocks", "rules", "seed", "limit",
                   "start_from", "start", "players", "time_margin", "timeout", "adjudicate",
                   "match", "tune", "openings"});
  const Node& game = root.at("game");
  if (kind.empty()) kind = kind_of(root);
  const Node& section = section_for(root, kind);
  Config config;
  const std::string& game_name = game.text();
  config.game =
      &located(game.where, [&]() -> const GameInfo& { return find_game_of_run(game_name); });
  if (const Node* name = root.find("name")) config.name = read_run_name(*name);
  if (const Node* priority = root.find("priority")) {
    config.priority = static_cast<int>(priority->integer(-1000, 1000));
  }
  if (const Node* share = root.find("share"))
    config.share = static_cast<int>(share->integer(1, 1000));
  if (const Node* scale = root.find("scale_clocks")) read_scale_clocks(*scale, config);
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

std::pair<Submission, Config> pack_config(const std::filesystem::path& file,
                                          std::vector<std::string> overrides) {
  Submission submission{.config = file.string(), .overrides = std::move(overrides)};
  CarriedFiles files({}, CarriedFiles::Missing::kPackFromDisk);
  Config config = read_carried(submission, files, {});
  submission.files = files.all();
  return {std::move(submission), std::move(config)};
}

Config unpack_config(const Submission& submission, const EngineList& listed) {
  CarriedFiles files(submission.files, CarriedFiles::Missing::kAbsent);
  return read_carried(submission, files, listed);
}

}  // namespace spar
