// How a tune spends its games: the method, the checks and the window.
#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "coordinator/config/sections.h"

namespace spar {
namespace {

// Beyond these two, adaptive has been measured to add at least as much as further regression does;
// see docs/figures.md.
constexpr std::int64_t kMostUsefulRegression = 16'000;
constexpr std::int64_t kLeastGamesToPolish = 2'000;  // For each weight.

TuneMethod automatic_method(const TuneSettings& tune) {
  const auto weights = std::ranges::count_if(tune.parameters, &Parameter::is_weight);
  if (weights == 0) return TuneMethod::kAdaptive;
  const bool needs_more = weights < std::ssize(tune.parameters) ||
                          tune.games >= kMostUsefulRegression + (weights * kLeastGamesToPolish);
  return needs_more ? TuneMethod::kRegressionThenAdaptive : TuneMethod::kRegression;
}

TuneMethod read_method(const Node& node, const TuneSettings& tune) {
  constexpr std::array<std::string_view, 4> kNames = {"regression", "adaptive", "spsa", "auto"};
  const Node* given = node.find("method");
  const std::size_t choice = given != nullptr ? given->choice(kNames) : kNames.size() - 1;
  if (kNames.at(choice) == "auto") return automatic_method(tune);
  const auto method = static_cast<TuneMethod>(choice);
  const auto other = std::ranges::find_if_not(tune.parameters, &Parameter::is_weight);
  if (method == TuneMethod::kRegression && other != tune.parameters.end()) {
    node.at("method").fail(fmt::format(
        "regression fits only weights of the built-in evaluation, and {} is none; use auto",
        quote(other->name)));
  }
  return method;
}

// By default they take a twentieth of the budget of a long tune.
void read_progress_checks(const Node& node, TuneSettings& tune) {
  constexpr std::int64_t kLongTune = 10'000;
  const Node* checks = node.find("progress_checks");
  const Node* games = node.find("progress_games");
  if (checks != nullptr) {
    tune.progress_checks = checks->integer(0, 100);
  } else if (games != nullptr || (tune.games >= kLongTune && tune.check_games > 0)) {
    tune.progress_checks = std::clamp<std::int64_t>(tune.games / 8000, 2, 9);
  }
  if (games != nullptr) tune.progress_games = read_paired_games(*games, 2);
  if (tune.progress_checks == 0) {
    tune.progress_games = 0;
  } else if (games == nullptr) {
    tune.progress_games =
        2 * std::clamp<std::int64_t>(tune.games / 40 / tune.progress_checks, 1, 2000);
  }
  if (tune.progress_checks * tune.progress_games > tune.games / 2) {
    node.at(games != nullptr ? "progress_games" : "progress_checks")
        .fail(fmt::format("{} checks of {} games would take over half of the tune's {} games",
                          tune.progress_checks, tune.progress_games, tune.games));
  }
}

void share_games(const Node& node, TuneSettings& tune) {
  const std::int64_t learning = tune.games - (tune.progress_checks * tune.progress_games);
  if (tune.method == TuneMethod::kRegressionThenAdaptive) {
    if (learning < 3) node.at("games").fail("weights and search constants need 3 games or more");
    // Regression's first games are worth far more than adaptive's.
    const std::int64_t first = std::clamp(
        learning / 4, std::min<std::int64_t>(3 * learning / 4, 2000), kMostUsefulRegression);
    tune.pairs = std::max<std::int64_t>((learning - first - 1) / 2, 1);
  } else if (tune.method != TuneMethod::kRegression) {
    read_paired_games(node.at("games"), 2);
    tune.pairs = learning / 2;
  }
  tune.regression_games = learning - (2 * tune.pairs);
}

void read_window(const Node& node, TuneSettings& tune) {
  const Node* given = node.find("window");
  const std::int64_t window = given != nullptr
                                  ? given->integer(1, 1'000'000)
                                  : std::clamp<std::int64_t>(tune.pairs / 100, 4, 10'000);
  if (tune.pairs > 0) {
    tune.window = window;
  } else if (given != nullptr) {
    tune.unused_keys.emplace_back("window");
  }
}

void drop_spsa_gains(TuneSettings& tune) {
  for (const auto& [key, gain] :
       {std::pair("c_end", &Parameter::c_end), {"r_end", &Parameter::r_end}}) {
    bool was_given = false;
    for (Parameter& parameter : tune.parameters)
      was_given |= std::exchange(parameter.*gain, std::nullopt).has_value();
    if (was_given) tune.unused_keys.emplace_back(key);
  }
}

}  // namespace

TuneSettings read_tune(const Node& node, const Config& config) {
  node.allow_only({"games", "check_games", "progress_checks", "progress_games", "method",
                   "parameters", "only", "except", "window"});
  TuneSettings tune{.games = node.at("games").integer(1, kMostGames)};
  read_parameters(node, config, tune);
  if (const Node* file = node.find("parameters");
      file != nullptr && file->kind == Node::Kind::kScalar)
    tune.parameters_file = file->file().path;
  const Node* check = node.find("check_games");
  tune.check_games = check != nullptr ? read_paired_games(*check, 0)
                                      : 2 * std::clamp<std::int64_t>(tune.games / 8, 100, 5000);
  tune.method = read_method(node, tune);
  read_progress_checks(node, tune);
  share_games(node, tune);
  read_window(node, tune);
  if (tune.method != TuneMethod::kSpsa) drop_spsa_gains(tune);
  if (tune.regression_games > 0) require_variety(node, config);
  return tune;
}

}  // namespace spar
