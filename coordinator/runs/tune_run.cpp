#include "coordinator/runs/tune_run.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "coordinator/config/weights_file.h"

namespace spar {
namespace {

// All the built-in engine's weights, or those of an external one's options that are tuned.
Json tuned_values(const Player& player, const Config& config) {
  if (!player.external) return weights_json(player.weights, *config.game);
  Json values = Json::object();
  for (const Parameter& parameter : std::get<TuneSettings>(config.settings).parameters) {
    values[parameter.name] =
        Json::parse(std::ranges::find(player.options, parameter.name, &OptionValue::name)->value);
  }
  return values;
}

Json check_summary(const HeadToHead& check) {
  constexpr std::array kVerdicts = {"weaker", "undecided", "stronger"};
  Json summary = check.summary();
  summary["verdict"] = kVerdicts[significant_sign(check.distinct()) + 1];
  return summary;
}

}  // namespace

TuneRun::TuneRun(const Config& config, std::unique_ptr<Optimizer> optimizer)
    : config_(config),
      settings_(std::get<TuneSettings>(config.settings)),
      openings_(config),
      optimizer_(std::move(optimizer)) {}

std::int64_t TuneRun::horizon() const {
  return check_ ? settings_.games + check_->horizon() : optimizer_->horizon();
}

Fixture TuneRun::fixture(std::int64_t number) const {
  if (check_) return check_->fixture(number - settings_.games);
  const Trial trial = optimizer_->trial(number);
  return {.first = trial.first, .second = trial.second, .opening = openings_.at(trial.opening)};
}

void TuneRun::absorb(const PlayedGame& game) {
  if (check_) {
    check_->absorb(game);
    return;
  }
  optimizer_->tell(game);
  if (game.number + 1 == settings_.games) begin_check();
}

void TuneRun::begin_check() {
  Player start = optimizer_->start();
  start.name = "start";
  Player tuned = optimizer_->best();
  tuned.name = "tuned";

  Config match = config_;

  match.players = {std::make_shared<Player>(tuned), std::make_shared<Player>(start)};
  match.settings = MatchSettings{.games = settings_.check_games, .first_opening = settings_.games};
  check_.emplace(match);
}

Progress TuneRun::progress() const {
  return {.total = settings_.games + settings_.check_games,
          .note = check_ ? "check " + check_->progress().note : optimizer_->stage()};
}

Json TuneRun::summary() const {
  return {{"weights", tuned_values(optimizer_->best(), config_)},
          {"start_weights", tuned_values(optimizer_->start(), config_)},
          {"check", check_ ? check_summary(check_->pairings().front()) : Json()}};
}

}  // namespace spar
