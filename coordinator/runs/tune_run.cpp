#include "coordinator/runs/tune_run.h"

#include <nlohmann/json.hpp>

#include "coordinator/config/weights_file.h"

namespace spar {
namespace {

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
  Player start = *config_.players[0];
  start.name = "start";
  const Player tuned{.name = "tuned", .weights = optimizer_->weights(), .limit = start.limit};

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
  return {{"weights", weights_json(optimizer_->weights(), *config_.game)},
          {"start_weights", weights_json(config_.players[0]->weights, *config_.game)},
          {"check", check_ ? check_summary(check_->pairings().front()) : Json()}};
}

}  // namespace spar
