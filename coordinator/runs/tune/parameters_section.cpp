// What a tune changes: the keys `parameters`, `only` and `except`.
#include <set>

#include <fmt/core.h>

#include "coordinator/config/sections.h"
#include "coordinator/runs/tune/parameter_lines.h"
#include "coordinator/runs/tune/tune.h"

namespace spar {
namespace {

constexpr double kLargest = 1e15;

bool is_whole(double value) { return value == std::floor(value); }

Parameter default_parameter(const Tunable& tunable, const Config& config) {
  return {.name = std::string(tunable.name),
          .tunable = tunable,
          .start = static_cast<double>(config.players[0]->built_in[tunable.index]),
          .min = static_cast<double>(tunable.min),
          .max = static_cast<double>(tunable.max),
          .has_guessed_min = tunable.is_weight,
          .has_guessed_max = tunable.is_weight};
}

Parameter read_tunable(const Node& node, const Config& config) {
  const std::string name = read_name(node.at("name"));
  const Tunable tunable = located(node.where, [&] { return config.game->find_tunable(name); });
  const auto whole = [&](const Node& value) {
    return static_cast<int>(value.integer(tunable.min, tunable.max));
  };
  Parameter parameter = default_parameter(tunable, config);
  if (const Node* start = node.find("start")) parameter.start = whole(*start);
  if (const Node* min = node.find("min")) {
    parameter.min = whole(*min);
    parameter.has_guessed_min = false;
  }
  if (const Node* max = node.find("max")) {
    parameter.max = whole(*max);
    parameter.has_guessed_max = false;
  }
  return parameter;
}

Parameter read_option(const Node& node) {
  Parameter parameter{.name = read_name(node.at("name")),
                      .start = node.at("start").real(-kLargest, kLargest),
                      .min = node.at("min").real(-kLargest, kLargest),
                      .max = node.at("max").real(-kLargest, kLargest)};
  parameter.is_integer =
      std::ranges::all_of(std::array{"start", "min", "max"}, [&](const char* key) {
        return node.at(key).text().find('.') == std::string::npos &&
               is_whole(node.at(key).real(-kLargest, kLargest));
      });
  parameter.has_guessed_type = node.find("type") == nullptr;
  if (option_key(parameter.name) == "threads")
    node.fail("Threads cannot be tuned, since it decides how many cores a game takes");
  return parameter;
}

// A gain of 0 is how OpenBench's and Fishtest's lines say that a parameter is to stay as it is.
void read_gains(const Node& node, Parameter& parameter) {
  const auto gain = [&](std::string_view key, double most) -> std::optional<double> {
    const Node* given = node.find(key);
    if (given == nullptr) return std::nullopt;
    if (given->real(0, most) > 0) return given->real(1e-12, most);
    parameter.is_held = true;
    return std::nullopt;
  };
  parameter.c_end = gain("c_end", kLargest);
  parameter.r_end = gain("r_end", 1000);
}

void check_range(const Node& node, const Parameter& parameter) {
  const bool is_below = parameter.start < parameter.min;
  const bool is_outside = is_below || parameter.start > parameter.max;
  if (is_outside && (parameter.has_guessed_min || parameter.has_guessed_max)) {
    node.fail(fmt::format("{} would start at {}, {} of {}", parameter.name, parameter.start,
                          is_below ? "below its min" : "above its max",
                          is_below ? parameter.min : parameter.max));
  }
  if (parameter.max <= parameter.min && !parameter.is_held) node.fail("max must be above min");
  if (is_outside) {
    node.fail(fmt::format("{} would start at {}, outside its range of {} to {}", parameter.name,
                          parameter.start, parameter.min, parameter.max));
  }
}

Parameter read_parameter(const Node& node, const Config& config) {
  constexpr std::array<std::string_view, 2> kTypes = {"int", "float"};
  node.allow_only({"name", "type", "start", "min", "max", "c_end", "r_end"});
  Parameter parameter =
      config.players[0]->external ? read_option(node) : read_tunable(node, config);
  parameter.where = node.where;
  read_gains(node, parameter);
  check_range(node, parameter);
  if (const Node* type = node.find("type")) {
    const bool is_integer = type->choice(kTypes) == 0;
    if (is_integer && !(is_whole(parameter.min) && is_whole(parameter.max)))
      node.fail("min and max of an int are whole numbers");
    // Fishtest and OpenBench end a tune between whole numbers, and the next begins there.
    if (is_integer) parameter.start = std::round(parameter.start);
    if (!is_integer && parameter.tunable)
      node.fail("the built-in engine's weights are whole numbers");
    parameter.is_integer = is_integer;
  }
  return parameter;
}

std::vector<Parameter> read_listed_parameters(const Node& node, const Config& config) {
  const std::vector<Node> from_file =
      node.kind == Node::Kind::kScalar ? load_parameter_lines(node.file()) : std::vector<Node>();
  const std::span<const Node> items = node.kind == Node::Kind::kScalar ? from_file : node.items();
  if (items.empty() || items.size() > kMostParameters)
    node.fail(fmt::format("a tune has 1 to {} parameters", kMostParameters));
  std::vector<Parameter> parameters;
  std::set<std::string> keys;
  for (const Node& item : items) {
    parameters.push_back(read_parameter(item, config));
    if (!keys.insert(option_key(parameters.back().name)).second) {
      item.fail(fmt::format("the parameter {} is repeated", quote(parameters.back().name)));
    }
  }
  return parameters;
}

// Empty unless it is a search constant that plays no part in these games.
std::string_view why_idle(const Parameter& parameter, const Config& config) {
  if (!parameter.tunable || parameter.is_weight()) return "";
  const std::size_t constant = parameter.tunable->index - config.game->weights.size();
  if (constant == kMovesAhead && !config.players[0]->limit.has_clock()) return "without a clock";
  const auto game = make_game(*config.game, config.rules);
  if (game->heeds(static_cast<SearchConstant>(constant))) return "";
  return game->has_die() ? "with a die" : "in this game";
}

}  // namespace

void read_parameters(const Node& tune, const Config& config, TuneSettings& settings) {
  NameFilter& filter = settings.filter;
  if (const Node* only = tune.find("only")) filter.only = *only;
  if (const Node* except = tune.find("except")) filter.except = *except;

  const Node* listed = tune.find("parameters");
  std::vector<Parameter> candidates;
  if (listed != nullptr) {
    candidates = read_listed_parameters(*listed, config);
  } else if (!config.players[0]->external) {
    for (const Tunable& tunable : config.game->tunables())
      candidates.push_back(default_parameter(tunable, config));
  } else if (filter.only || filter.except) {
    return;
  } else {
    tune.fail(
        "an external player's tune needs parameters, or only or except to choose among the "
        "engine's options, as in only: ['*']");
  }

  const std::vector<bool> passes = filter.passes(candidates);
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    Parameter& parameter = candidates[i];
    if (listed == nullptr && !filter.only && !parameter.is_weight()) continue;
    // Its value would be chance.
    if (const std::string_view why = why_idle(parameter, config); !why.empty()) {
      if (listed == nullptr) continue;
      throw InputError(parameter.where, fmt::format("{} has no effect {}", parameter.name, why));
    }
    if (passes[i]) {
      settings.parameters.push_back(std::move(parameter));
    } else if (listed != nullptr) {
      settings.left_out.push_back(parameter.name);
    }
  }
  if (settings.parameters.empty()) filter.fail_as_nothing_is_left();
  if (std::ranges::all_of(settings.parameters, &Parameter::is_held))
    tune.at("parameters")
        .fail("nothing is left to tune: a c_end or r_end of 0 freezes every parameter");
}

}  // namespace spar
