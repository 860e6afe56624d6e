#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/arguments/game_options.h"
#include "cli/commands/commands.h"
#include "cli/output/board_text.h"
#include "coordinator/views/json.h"
#include "coordinator/views/table.h"
#include "engine/games/registry.h"

namespace spar {
namespace {

Json game_json(const GameInfo& game) {
  Json json = {{"name", game.name},
               {"title", game.title},
               {"rules_source", game.rules_source},
               {"start", make_game(game)->board("")->position_text()},
               {"random_plies", game.random_plies}};
  for (const RuleOption& rule : game.rules) {
    Json option = {{"name", rule.name}, {"default", rule.usual}, {"meaning", rule.meaning}};
    option.update(rule.choices.empty() ? Json{{"min", rule.min}, {"max", rule.max}}
                                       : Json{{"choices", rule.choices}});
    json["rules"].push_back(option);
  }
  const Weights tuned = game.tuned_engine().weights;
  for (std::size_t i = 0; i < tuned.size(); ++i) {
    const WeightInfo& weight = game.weights[i];
    json["weights"].push_back({{"name", weight.name},
                               {"plain", weight.plain},
                               {"tuned", tuned[i]},
                               {"meaning", weight.meaning}});
  }
  const SearchConstants usual = game.blank_engine().search;
  for (std::size_t i = 0; i < usual.size(); ++i) {
    const SearchConstantInfo& constant = kSearchConstantInfo[i];
    json["search"].push_back({{"name", constant.name},
                              {"default", usual[i]},
                              {"min", constant.min},
                              {"max", constant.max},
                              {"meaning", constant.meaning}});
  }
  return json;
}

std::string search_table(const GameInfo& game) {
  std::vector<Row> rows = {{"search constant", "default", "values", "meaning"}};
  const SearchConstants usual = game.blank_engine().search;
  const auto played = make_game(game);
  const std::string_view idle = played->has_die() ? "no effect with the die" : "no effect here";
  for (std::size_t i = 0; i < usual.size(); ++i) {
    const SearchConstantInfo& constant = kSearchConstantInfo[i];
    const bool is_heeded = played->heeds(static_cast<SearchConstant>(i));
    rows.push_back({std::string(constant.name), std::to_string(usual[i]),
                    fmt::format("{} to {}", constant.min, constant.max),
                    is_heeded ? std::string(constant.meaning)
                              : fmt::format("({}) {}", idle, constant.meaning)});
  }
  return table(rows, "<><");
}

std::string game_text(const GameInfo& game) {
  std::vector<Row> rules = {{"rule", "default", "values", "meaning"}};
  for (const RuleOption& rule : game.rules) {
    rules.push_back({std::string(rule.name), std::string(rule.usual),
                     rule.choices.empty() ? fmt::format("{} to {}", rule.min, rule.max)
                                          : fmt::format("{}", fmt::join(rule.choices, ", ")),
                     std::string(rule.meaning)});
  }
  std::vector<Row> weights = {{"weight", "plain", "tuned", "term"}};
  const Weights tuned = game.tuned_engine().weights;
  for (std::size_t i = 0; i < tuned.size(); ++i) {
    const WeightInfo& weight = game.weights[i];
    weights.push_back({std::string(weight.name), std::to_string(weight.plain),
                       std::to_string(tuned[i]), std::string(weight.meaning)});
  }
  return fmt::format("{}: {}, {}\n\n{}\n{}\n{}\n{}", game.name, game.title, game.rules_source,
                     draw_position(make_game(game)->board("")->diagram()), table(rules, "<"),
                     table(weights, "<>><"), search_table(game));
}

void games(const Arguments& arguments) {
  const auto chosen =
      arguments.has(kGameOption.name) ? std::span(&game_of(arguments), 1) : all_games();
  if (arguments.has(kJsonOption.name)) {
    Json json;
    for (const GameInfo& game : chosen) json["games"].push_back(game_json(game));
    fmt::print("{}\n", json.dump());
    return;
  }
  for (const GameInfo& game : chosen) {
    fmt::print("{}{}", &game == chosen.data() ? "" : "\n", game_text(game));
  }
}

}  // namespace

Command games_command() {
  return {.name = "games",
          .summary = "List the games, with their rule options, weights and search constants",
          .example = "spar games loa",
          .options = {{.name = kGameOption.name, .help = "only this game", .choices = game_names},
                      kJsonOption},
          .run = games};
}

}  // namespace spar
