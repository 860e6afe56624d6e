#include "engine/rules/game_info.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/names.h"
#include "engine/base/words.h"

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

BuiltIn GameInfo::blank_engine() const {
  BuiltIn engine{.weights = Weights(weights.size())};
  std::ranges::transform(kSearchConstantInfo, engine.search.begin(), &SearchConstantInfo::usual);
  for (const auto [constant, value] : search) engine.search[constant] = value;
  return engine;
}

BuiltIn GameInfo::plain_engine() const {
  BuiltIn engine = blank_engine();
  std::ranges::transform(weights, engine.weights.begin(), &WeightInfo::plain);
  return engine;
}

BuiltIn GameInfo::tuned_engine() const {
  BuiltIn engine = blank_engine();
  for (const NamedWeight& weight : tuned) engine[find_tunable(weight.name).index] = weight.value;
  return engine;
}

std::vector<Tunable> GameInfo::tunables() const {
  std::vector<Tunable> all;
  all.reserve(weights.size() + kSearchConstantCount);
  for (const WeightInfo& weight : weights)
    all.push_back({.name = weight.name, .index = all.size()});
  for (const SearchConstantInfo& constant : kSearchConstantInfo) {
    all.push_back({.name = constant.name,
                   .index = all.size(),
                   .is_weight = false,
                   .min = constant.min,
                   .max = constant.max});
  }
  return all;
}

void GameInfo::set_rule(RuleValues& values, std::string_view option, std::string_view value) const {
  const RuleOption& rule = rules[find_name("rule", option, names_of(rules))];
  values[std::string(option)] =
      rule.choices.empty()
          ? std::to_string(parse_integer(option, value, rule.min, rule.max))
          : std::string(
                rule.choices[find_choice(fmt::format("{} value", option), value, rule.choices)]);
}

Tunable GameInfo::find_tunable(std::string_view tunable) const {
  if (const auto weight = std::ranges::find(weights, tunable, &WeightInfo::name);
      weight != weights.end())
    return {.name = weight->name, .index = static_cast<std::size_t>(weight - weights.begin())};
  const std::vector<Tunable> all = tunables();
  return all[find_name(fmt::format("{} weight", name), tunable, names_of(all))];
}

}  // namespace spar
