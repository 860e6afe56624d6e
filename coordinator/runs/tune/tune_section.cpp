// How a tune spends its games: the method, the checks and the window.
#include <fmt/core.h>

#include "coordinator/config/sections.h"
#include "coordinator/optimizers/probing/probed_regression.h"
#include "coordinator/runs/tune/tune.h"

namespace spar {
namespace {

// Regression gains little after so many games, and adaptive needs so many to refine its result.
constexpr std::int64_t kMostUsefulRegression = 16'000;
constexpr std::int64_t kLeastGamesToPolish = 2'000;  // For each weight.

TuneMethod automatic_method(const TuneSettings& tune, bool is_external) {
  constexpr std::int64_t kLeastGamesForBoth = 16;
  if (tune.games == 0) return TuneMethod::kRegression;
  if (is_external) {
    const bool can_probe =
        tune.games >= kLeastGamesForBoth && tune.parameters.size() <= kMostProbedOptions;
    return can_probe ? TuneMethod::kRegressionThenAdaptive : TuneMethod::kAdaptive;
  }
  const auto weights = std::ranges::count_if(tune.parameters, &Parameter::is_weight);
  if (weights == 0) return TuneMethod::kAdaptive;
  const bool needs_more = weights < std::ssize(tune.parameters) ||
                          tune.games >= kMostUsefulRegression + (weights * kLeastGamesToPolish);
  return needs_more ? TuneMethod::kRegressionThenAdaptive : TuneMethod::kRegression;
}

TuneMethod read_method(const Node& node, const TuneSettings& tune, bool is_external) {
  constexpr std::array<std::string_view, 4> kNames = {"regression", "adaptive", "spsa", "auto"};
  const Node* given = node.find("method");
  const std::size_t choice = given != nullptr ? given->choice(kNames) : kNames.size() - 1;
  if (kNames.at(choice) == "auto") return automatic_method(tune, is_external);
  return static_cast<TuneMethod>(choice);
}

void check_regression(const Node& node, const TuneSettings& tune, bool is_external) {
  if (!tune.has_regression()) return;
  const Node* method = node.find("method");
  const Node& place = method != nullptr ? *method : node;
  if (is_external) {
    if (tune.parameters.size() > kMostProbedOptions)
      place.fail(fmt::format("regression takes at most {} options", kMostProbedOptions));
    return;
  }
  const auto other = std::ranges::find_if_not(tune.parameters, &Parameter::is_weight);
  if (tune.method == TuneMethod::kRegression && other != tune.parameters.end()) {
    place.fail(
        fmt::format("regression tunes only the built-in engine's weights, and {} is not one; {}",
                    quote(other->name), tune.games > 0 ? "use auto" : "give it games"));
  }
  if (tune.positions_file && std::ranges::none_of(tune.parameters, &Parameter::is_weight))
    node.at("positions").fail("positions are fitted by weights, and none is tuned");
}

std::int64_t read_check_games(const Node& node, const TuneSettings& tune) {
  if (const Node* given = node.find("check_games")) return read_paired_games(*given, 0);
  return 2 * std::clamp<std::int64_t>(tune.games / 8, tune.positions_file ? 500 : 100, 5000);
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

void share_games(const Node& node, TuneSettings& tune, bool is_external) {
  const std::int64_t learning = tune.games - (tune.progress_checks * tune.progress_games);
  if (tune.method == TuneMethod::kRegressionThenAdaptive) {
    if (is_external) read_paired_games(node.at("games"), 2);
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

void read_window(const Node& node, TuneSettings& tune, bool is_external) {
  const Node* given = node.find("window");
  // An external engine's options may all go to adaptive.
  const std::int64_t most_pairs = is_external ? tune.learning_games() / 2 : tune.pairs;
  const std::int64_t window = given != nullptr
                                  ? given->integer(1, 1'000'000)
                                  : std::clamp<std::int64_t>(most_pairs / 100, 4, 10'000);
  if (tune.pairs > 0) tune.window = window;
  if (given == nullptr) return;
  if (tune.regression_games > 0) tune.regression_window = window;
  if (tune.games == 0) tune.unused_keys.emplace_back("window");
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

std::any read_tune(const Node& node, const Config& config) {
  node.allow_only({"games", "check_games", "progress_checks", "progress_games", "method",
                   "parameters", "only", "except", "positions", "window"});
  const bool is_external = config.players[0]->external != nullptr;
  TuneSettings tune;
  if (const Node* positions = node.find("positions")) tune.positions_file = positions->file();
  if (!tune.positions_file || node.find("games") != nullptr)
    tune.games = node.at("games").integer(tune.positions_file ? 0 : 1, kMostGames);
  read_parameters(node, config, tune);
  if (const Node* file = node.find("parameters");
      file != nullptr && file->kind == Node::Kind::kScalar)
    tune.parameters_file = file->file().path;
  tune.check_games = read_check_games(node, tune);
  tune.method = read_method(node, tune, is_external);
  read_progress_checks(node, tune);
  share_games(node, tune, is_external);
  check_regression(node, tune, is_external);
  read_window(node, tune, is_external);
  if (tune.method != TuneMethod::kSpsa) drop_spsa_gains(tune);
  return tune;
}

}  // namespace spar
