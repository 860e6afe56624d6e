// What a tune changes: the keys `parameters`, `only` and `except`.
#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>
#include <fnmatch.h>

#include "coordinator/config/parameter_lines.h"
#include "coordinator/config/sections.h"
#include "coordinator/config/weight_spans.h"
#include "engine/input/names.h"
#include "engine/input/words.h"
#include "engine/registry.h"

namespace spar {
namespace {

constexpr double kLargest = 1e15;
constexpr std::size_t kMostParameters = 10'000;

bool is_whole(double value) { return value == std::floor(value); }

// Supplies what the user need not say about a knob of the built-in engine.
class KnobDefaults {
 public:
  explicit KnobDefaults(const Config& config)
      : setting_(config.players[0]->built_in), spans_(weight_spans(*make_game(*config.game))) {}

  [[nodiscard]] Parameter parameter(const Knob& knob, std::optional<int> given_start = {}) const {
    const int start = given_start.value_or(setting_[knob.index]);
    const int span = knob.is_weight ? spans_[knob.index] : knob.max - knob.min;
    return {.name = std::string(knob.name),
            .knob = knob,
            .start = static_cast<double>(start),
            .min = static_cast<double>(std::max(start - span, knob.min)),
            .max = static_cast<double>(std::min(start + span, knob.max)),
            .has_guessed_range = knob.is_weight};
  }

 private:
  BuiltIn setting_;
  std::vector<int> spans_;
};

Parameter read_knob(const Node& node, const GameInfo& game, const KnobDefaults& defaults) {
  const std::string name = read_name(node.at("name"));
  const Knob knob = located(node.where, [&] { return game.find_knob(name); });
  const auto whole = [&](const Node& value) {
    return static_cast<int>(value.integer(knob.min, knob.max));
  };
  const Node* start = node.find("start");
  Parameter parameter =
      defaults.parameter(knob, start != nullptr ? std::optional(whole(*start)) : std::nullopt);
  if (const Node* min = node.find("min")) parameter.min = whole(*min);
  if (const Node* max = node.find("max")) parameter.max = whole(*max);
  if (node.find("min") != nullptr || node.find("max") != nullptr)
    parameter.has_guessed_range = false;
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

Parameter read_parameter(const Node& node, const GameInfo& game,
                         const std::optional<KnobDefaults>& defaults) {
  constexpr std::array<std::string_view, 2> kTypes = {"int", "float"};
  node.allow_only({"name", "type", "start", "min", "max", "c_end", "r_end"});
  Parameter parameter = defaults ? read_knob(node, game, *defaults) : read_option(node);
  parameter.where = node.where;
  if (parameter.max <= parameter.min) node.fail("max must be above min");
  if (parameter.start < parameter.min || parameter.start > parameter.max) {
    node.fail(fmt::format("{} would start at {}, outside its range of {} to {}", parameter.name,
                          parameter.start, parameter.min, parameter.max));
  }
  if (const Node* type = node.find("type")) {
    const bool is_integer = type->choice(kTypes) == 0;
    if (is_integer && !(is_whole(parameter.min) && is_whole(parameter.max)))
      node.fail("min and max of an int are whole numbers");
    // Fishtest and OpenBench end a tune between whole numbers, and the next begins there.
    if (is_integer) parameter.start = std::round(parameter.start);
    if (!is_integer && defaults) node.fail("the built-in engine's weights are whole numbers");
    parameter.is_integer = is_integer;
  }
  if (const Node* c_end = node.find("c_end")) parameter.c_end = c_end->real(1e-12, kLargest);
  if (const Node* r_end = node.find("r_end")) parameter.r_end = r_end->real(1e-12, 1000);
  return parameter;
}

std::vector<Parameter> read_listed_parameters(const Node& node, const GameInfo& game,
                                              const std::optional<KnobDefaults>& defaults) {
  const std::vector<Node> from_file =
      node.kind == Node::Kind::kScalar ? load_parameter_lines(node.file()) : std::vector<Node>();
  const std::span<const Node> items = node.kind == Node::Kind::kScalar ? from_file : node.items();
  if (items.empty() || items.size() > kMostParameters)
    node.fail(fmt::format("a tune has 1 to {} parameters", kMostParameters));
  std::vector<Parameter> parameters;
  std::set<std::string> keys;
  for (const Node& item : items) {
    parameters.push_back(read_parameter(item, game, defaults));
    if (!keys.insert(option_key(parameters.back().name)).second) {
      item.fail(fmt::format("the parameter {} is repeated", quote(parameters.back().name)));
    }
  }
  return parameters;
}

// The names that a pattern or a list of them matches. Each must match some.
std::set<std::string> names_matching(const Node& node, const std::vector<Parameter>& parameters) {
  std::set<std::string> names;
  for (const Node& item : node.kind == Node::Kind::kScalar ? std::span(&node, 1) : node.items()) {
    const std::string pattern = option_key(item.text());
    bool matches_any = false;
    for (const Parameter& parameter : parameters) {
      // Names such as "Margin[3]" are common, and are to be taken as they are.
      const std::string name = option_key(parameter.name);
      if (name != pattern && fnmatch(pattern.c_str(), name.c_str(), FNM_NOESCAPE) != 0) continue;
      names.insert(parameter.name);
      matches_any = true;
    }
    if (!matches_any) item.fail(unknown_name("parameter", item.text(), names_of(parameters)));
  }
  return names;
}

// Empty unless it is a search constant that plays no part in these games.
std::string_view why_idle(const Parameter& parameter, const Config& config) {
  if (!parameter.knob || parameter.is_weight()) return "";
  const std::size_t constant = parameter.knob->index - config.game->weights.size();
  if (constant == kMovesAhead && !config.players[0]->limit.has_clock()) return "without a clock";
  if (constant < kFirstWithoutDie) return "";
  return make_game(*config.game, config.rules)->has_die() ? "with a die" : "";
}

}  // namespace

void read_parameters(const Node& tune, const Config& config, TuneSettings& settings) {
  const Node* only = tune.find("only");
  const Node* except = tune.find("except");
  std::optional<KnobDefaults> defaults;
  if (!config.players[0]->external) defaults.emplace(config);

  std::vector<Parameter>& parameters = settings.parameters;
  if (const Node* listed = tune.find("parameters")) {
    parameters = read_listed_parameters(*listed, *config.game, defaults);
  } else if (defaults) {
    for (const Knob& knob : config.game->knobs()) {
      parameters.push_back(defaults->parameter(knob));
    }
  } else {
    tune.fail("an external player's tune needs parameters, each with a name, start, min and max");
  }

  using Names = std::set<std::string>;
  const Names kept = only != nullptr ? names_matching(*only, parameters) : Names();
  const Names dropped = except != nullptr ? names_matching(*except, parameters) : Names();
  const bool is_listed = tune.find("parameters") != nullptr;
  std::erase_if(parameters, [&](const Parameter& parameter) {
    if (!is_listed && only == nullptr && !parameter.is_weight()) return true;
    // Its value would be chance.
    if (const std::string_view why = why_idle(parameter, config); !why.empty()) {
      if (!is_listed) return true;
      throw InputError(parameter.where, fmt::format("{} has no effect {}", parameter.name, why));
    }
    const bool is_left_out =
        (only != nullptr && !kept.contains(parameter.name)) || dropped.contains(parameter.name);
    if (is_left_out && is_listed) settings.left_out.push_back(parameter.name);
    return is_left_out;
  });
  if (parameters.empty())
    tune.at(except != nullptr ? "except" : "only").fail("nothing is left to tune");
}

}  // namespace spar
