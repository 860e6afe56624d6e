#include <limits>

#include <fmt/core.h>

#include "coordinator/config/sections.h"
#include "engine/base/words.h"
#include "engine/games/chess/endgame.h"
#include "engine/games/registry.h"
#include "engine/search/score.h"

namespace spar {
namespace {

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
  if (node.kind == Node::Kind::kMap) {
    node.allow_only({"nps"});
    config.speed = node.at("nps").integer(1, 1'000'000'000'000);
    config.is_speed_of_bench = true;
  } else if (!node.text().empty() && is_digit(node.text()[0])) {
    config.speed = node.integer(1000, 1'000'000'000);
  } else {
    config.scales_clocks = node.truth();
  }
}

// Each key that is absent keeps its value in `rule`.
Adjudication read_adjudication(const Node& node, Adjudication rule, int least_score) {
  node.allow_only({"score", "moves", "after_plies"});
  const auto read = [&](std::string_view key, int& value, int min, int max) {
    if (const Node* given = node.find(key)) value = static_cast<int>(given->integer(min, max));
  };
  read("score", rule.score, least_score, kWin);
  read("moves", rule.moves, 1, kMostPlies);
  read("after_plies", rule.after_plies, 0, kMostPlies);
  return rule;
}

void read_adjudicate(const Node& node, Config& config) {
  node.allow_only({"resign", "draw", "tablebases"});
  if (const Node* men = node.find("tablebases")) {
    if (!config.game->is_chess) men->fail("tablebases are for chess and chess960");
    if (config.rules.at("quiet_moves") != "50")
      men->fail("Syzygy tables hold only under the fifty-move rule; leave out rules.quiet_moves");
    config.tablebases =
        static_cast<int>(men->integer(chess::kFewestTablebaseMen, chess::kMostTablebaseMen));
  }
  if (const Node* resign = node.find("resign")) {
    config.resign = read_adjudication(*resign, {.score = 2000, .moves = 3}, 1);
  }
  if (const Node* draw = node.find("draw")) {
    config.draw = read_adjudication(*draw, {.score = 20, .moves = 8, .after_plies = 80}, 0);
  }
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

std::string read_run_name(const Node& node) {
  const std::string name = read_name(node);
  if (name == "latest" || std::ranges::all_of(name, is_digit)) {
    node.fail("a run's name cannot be a number or 'latest', since those pick runs too");
  }
  return name;
}

std::int64_t read_paired_games(const Node& node, std::int64_t fewest) {
  const std::int64_t games = node.integer(fewest, kMostGames);
  if (games % 2 != 0) {
    node.fail(fmt::format("{} must be even, since games are played in pairs; try {}", node.key,
                          games + 1));
  }
  return games;
}

Config read_shared_keys(const Node& root, bool explores_start, const EngineList& listed) {
  const Node& game = root.at("game");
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
  if (const Node* seed = root.find("seed")) {
    config.seed = seed->integer(0, std::numeric_limits<std::int64_t>::max());
    config.is_seed_given = true;
  }
  config.start_from = read_start_from(root, *make_game(*config.game, config.rules), explores_start);
  config.players = read_players(root, *config.game, listed);
  if (config.start_from.genfens && !config.players[0]->external)
    root.at("start_from")
        .at("genfens")
        .fail("the built-in engine has no genfens; use random_plies");
  if (const Node* adjudicate = root.find("adjudicate")) read_adjudicate(*adjudicate, config);
  if (config.is_speed_of_bench && config.is_timed() && config.yardstick() == nullptr)
    root.at("scale_clocks").fail("nps is the speed of a listed engine's bench, and none plays");
  return config;
}

}  // namespace spar
