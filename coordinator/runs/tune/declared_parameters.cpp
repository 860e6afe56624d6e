#include "coordinator/runs/tune/declared_parameters.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <unordered_map>

#include <fmt/core.h>
#include <fnmatch.h>

#include "coordinator/optimizers/probing/probed_regression.h"
#include "coordinator/runs/tune/tune.h"
#include "engine/base/words.h"

namespace spar {
namespace {

// " pawn hash kb " for PawnHashKB or pawn_hash_kb.
std::string spaced_words(std::string_view name) {
  const auto is = [&](std::size_t i, int (*kind)(int)) {
    return i < name.size() && kind(static_cast<unsigned char>(name[i])) != 0;
  };
  std::string words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is(i, isalnum)) continue;
    const bool begins_word = !is(i - 1, isalnum) || is(i, isdigit) != is(i - 1, isdigit) ||
                             (is(i, isupper) && (is(i - 1, islower) || is(i + 1, islower)));
    words.append(begins_word ? " " : "").push_back(name[i]);
  }
  return lower_case(words) + " ";
}

// These set an engine's resources, its output or a handicap. A tune would buy strength with them
// that is not the engine's, or break its own games.
bool is_setting(const Parameter& parameter) {
  constexpr std::string_view kPatterns =
      "*hash |*hash size *|*hash [kmg]b |*hash table*| hash [0-9]*|*hashsize*|*cache*|* tt size *|"
      "* ttsize *| tt |* transposition table *|* memory *|*thread*| cores | workers |* cpu *|* "
      "cpus *|"
      "* numa *|* split depth *|* multi pv *|*multipv*| uci *| ugi *| uai *|*syzygy*|*nalimov*|"
      "*gaviota*|* egtb*|*tablebase*|*bitbase*|* probe depth |* probe limit |*book *|*overhead*|"
      "* time buffer *|*latency*|* lag | nodestime | nodes time | minimum thinking time |* skill*|"
      " elo |* elo limit |* limit elo | strength |* limit strength | level |* handicap *|"
      " max depth | max nodes |*contempt*|* seed |* random*|* ponder*|* debug*|* verbos*| log "
      "level ";
  const std::string words = spaced_words(parameter.name);
  return std::ranges::any_of(split(kPatterns, '|'), [&](std::string_view pattern) {
    return fnmatch(std::string(pattern).c_str(), words.c_str(), 0) == 0;
  });
}

// Without a declared bound, it may move by its own size.
Parameter parameter_of(const EngineOption& option, std::string_view start) {
  Parameter parameter{.name = option.name, .is_integer = option.type == "spin"};
  parameter.start = parameter.rounded(plain_number(start).value_or(0));
  const double span = std::max(std::abs(parameter.start), parameter.is_integer ? 100.0 : 1.0);
  parameter.min = plain_number(option.min_text).value_or(parameter.start - span);
  parameter.max = plain_number(option.max_text).value_or(parameter.start + span);
  return parameter;
}

void check_chosen(const Parameter& parameter) {
  constexpr double kLargestBound = 1e15;
  if (option_key(parameter.name) == "threads")
    throw InputError("Threads cannot be tuned, since it decides how many cores a game takes");
  if (parameter.start < parameter.min || parameter.start > parameter.max ||
      std::max(-parameter.min, parameter.max) > kLargestBound) {
    throw InputError(fmt::format(
        "{} would start at {}, and the engine gives it the range {} to {}; mend that, or leave it "
        "out with except",
        quote(parameter.name), parameter.start, parameter.min, parameter.max));
  }
}

std::vector<Parameter> candidates_among(std::span<const EngineOption> declared,
                                        const Player& player) {
  std::unordered_map<std::string, std::string_view> starts;
  for (const OptionValue& option : player.options) starts[option_key(option.name)] = option.value;
  DeclaredOptions distinct;
  std::vector<Parameter> candidates;
  for (const EngineOption& option : declared) {
    if (!option.is_numeric() || distinct.contains(option.name)) continue;
    distinct.add(option);
    const auto start = starts.try_emplace(option_key(option.name), option.usual).first->second;
    if (plain_number(start)) candidates.push_back(parameter_of(option, start));
  }
  return candidates;
}

}  // namespace

std::vector<Parameter> declared_parameters(const Config& config,
                                           std::span<const EngineOption> declared) {
  const auto& tune = config.settings_as<TuneSettings>();
  const Player& player = *config.players[0];
  std::vector<Parameter> candidates = candidates_among(declared, player);
  if (candidates.empty())
    throw InputError(player.external->where, player.name + " declares no numeric option");

  const std::vector<bool> passes = tune.filter.passes(candidates, is_setting);
  std::vector<Parameter> parameters;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (!passes[i] || candidates[i].min == candidates[i].max) continue;
    located(player.external->where, [&] { check_chosen(candidates[i]); });
    parameters.push_back(std::move(candidates[i]));
  }
  if (parameters.empty()) tune.filter.fail_as_nothing_is_left();
  const std::size_t most = tune.has_regression() ? kMostProbedOptions : kMostParameters;
  if (parameters.size() > most) {
    throw InputError(
        player.external->where,
        fmt::format("{} of the engine's options are chosen, and this tune takes at most {}",
                    parameters.size(), most));
  }
  return parameters;
}

std::vector<std::string> skipped_settings(const Config& config,
                                          std::span<const EngineOption> declared) {
  const std::vector<Parameter> candidates = candidates_among(declared, *config.players[0]);
  const NameFilter& filter = config.settings_as<TuneSettings>().filter;
  const std::vector<bool> matched = filter.passes(candidates);
  const std::vector<bool> chosen = filter.passes(candidates, is_setting);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (matched[i] && !chosen[i]) names.push_back(candidates[i].name);
  }
  return names;
}

}  // namespace spar
