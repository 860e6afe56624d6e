#include "engine/game/game_info.h"

#include <fmt/core.h>

#include "engine/input/names.h"
#include "engine/input/words.h"

namespace spar {

RuleOption max_plies_option(std::string_view usual) {
  return {.name = "max_plies",
          .meaning = "the game is drawn after this many plies",
          .usual = usual,
          .min = 1,
          .max = kMostPlies};
}

int max_plies_of(const RuleValues& values) { return std::stoi(values.at("max_plies")); }

RuleValues GameInfo::usual_rules() const {
  RuleValues values;
  for (const RuleOption& option : rules) values.emplace(option.name, option.usual);
  return values;
}

Weights GameInfo::plain_weights() const {
  Weights values;
  for (const WeightInfo& weight : weights) values.push_back(weight.plain);
  return values;
}

Weights GameInfo::tuned_weights() const {
  Weights values(weights.size());
  for (const NamedWeight& weight : tuned) values[find_weight(weight.name)] = weight.value;
  return values;
}

void GameInfo::set_rule(RuleValues& values, std::string_view option, std::string_view value) const {
  const RuleOption& rule = rules[find_name("rule", option, names_of(rules))];
  values[std::string(option)] =
      rule.choices.empty()
          ? std::to_string(parse_integer(option, value, rule.min, rule.max))
          : std::string(
                rule.choices[find_name(fmt::format("{} value", option), value, rule.choices)]);
}

std::size_t GameInfo::find_weight(std::string_view weight) const {
  return find_name(fmt::format("{} weight", name), weight, names_of(weights));
}

}  // namespace spar
