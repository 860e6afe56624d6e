#include "cli/arguments/game_options.h"

#include <fmt/core.h>

#include "coordinator/config/weights_file.h"
#include "engine/base/names.h"
#include "engine/games/registry.h"

namespace spar {

Choices game_names() { return names_of(all_games()); }

const GameInfo& game_of(const Arguments& arguments) {
  return find_game(arguments.text(kGameOption.name));
}

RuleValues given_rules(const Arguments& arguments, const GameInfo& game) {
  RuleValues rules;
  for (const std::string& rule : arguments.all(kRuleOption.name)) {
    located({"--rule"}, [&] {
      const std::size_t equals = rule.find('=');
      if (equals == std::string::npos) throw InputError(quote(rule) + " is not KEY=VALUE");
      const std::string key = rule.substr(0, equals);
      if (rules.contains(key)) throw InputError(fmt::format("{} is given twice", key));
      game.set_rule(rules, key, rule.substr(equals + 1));
    });
  }
  return rules;
}

std::unique_ptr<Game> game_with_rules(const Arguments& arguments, const GameInfo& game) {
  RuleValues rules = given_rules(arguments, game);
  rules.merge(game.usual_rules());
  return make_game(game, rules);
}

BuiltIn weights_of(const Arguments& arguments, const GameInfo& game) {
  const Node weights{.kind = Node::Kind::kScalar,
                     .key = "weights",
                     .scalar = arguments.text(kWeightsOption.name, "tuned"),
                     .where = {"--weights"}};
  return read_weights(weights, game).setting;
}

}  // namespace spar
