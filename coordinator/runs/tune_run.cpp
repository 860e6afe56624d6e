#include "coordinator/runs/tune_run.h"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/runs/tuned_json.h"
#include "coordinator/stats/figures_json.h"

namespace spar {
namespace {

Json closing_summary(const HeadToHead& match) {
  constexpr std::array kVerdicts = {"weaker", "undecided", "stronger"};
  Json summary = match.summary();
  summary["verdict"] = kVerdicts[significant_sign(match.distinct()) + 1];
  return summary;
}

}  // namespace

TuneRun::TuneRun(const Config& config, std::unique_ptr<Optimizer> optimizer)
    : config_(config),
      settings_(std::get<TuneSettings>(config.settings)),
      openings_(config),
      closing_openings_(openings_.set_aside(settings_.check_games / 2)),
      optimizer_(std::move(optimizer)) {}

Fixture TuneRun::fixture(std::int64_t number) const {
  std::int64_t trial_number = number;
  for (const Check& check : checks_) {
    if (number >= check.games.end) {
      trial_number -= check.games.size();
    } else if (const std::int64_t game = number - check.games.first; game >= 0) {
      // The checks on the way share their openings, which makes them easier to compare.
      return check.tally.fixture(
          game % 2 == 1, is_closing(check) ? closing_openings_.at(settings_.games + (game / 2))
                                           : openings_.at(settings_.learning_games() + (game / 2)));
    }
  }
  const Trial trial = optimizer_->trial(trial_number);
  return {.first = trial.first, .second = trial.second, .opening = openings_.at(trial.opening)};
}

void TuneRun::absorb(const PlayedGame& game) {
  const std::int64_t number = absorbed_++;
  const auto check = std::ranges::find_if(checks_, [&](const Check& each) {
    return each.games.first <= number && number < each.games.end;
  });
  if (check == checks_.end()) {
    optimizer_->tell(game);
    ++learnt_;
    begin_due_checks();
  } else if ((number - check->games.first) % 2 == 0) {
    first_of_pair_ = game;
  } else {
    check->tally.add_pair(first_of_pair_, game);
  }
}

bool TuneRun::is_closing(const Check& check) const {
  return &check - checks_.data() == settings_.progress_checks;
}

SharedPlayer TuneRun::player(const char* name, std::span<const double> values) const {
  return player_at(name, *config_.players[0], settings_.parameters, values);
}

void TuneRun::begin_due_checks() {
  const std::int64_t all = settings_.progress_checks + 1;
  while (std::ssize(checks_) < all &&
         learnt_ * all >= (std::ssize(checks_) + 1) * settings_.learning_games()) {
    begin_check(std::ssize(checks_) + 1 == all ? settings_.check_games : settings_.progress_games);
  }
}

// Its games come after all that are decided already, so that no worker waits for it.
void TuneRun::begin_check(std::int64_t games) {
  checks_.push_back({.games = {.first = horizon(), .end = horizon() + games},
                     .after = learnt_,
                     .tally = {player("tuned", optimizer_->best()),
                               player("start", start_values(settings_.parameters))}});
  checking_ += games;
}

Progress TuneRun::progress() const {
  const bool is_learning = learnt_ < settings_.learning_games();
  Progress progress{.total = planned(), .note = is_learning ? optimizer_->stage() : "check"};
  for (const Check& check : std::views::reverse(checks_)) {
    const Strength figures = strength(check.tally.distinct());
    if (is_learning ? absorbed_ < check.games.end : !is_closing(check)) continue;
    if (figures.elo && figures.elo95)
      progress.note += fmt::format(", Elo {:+.1f} ± {:.1f}", *figures.elo, *figures.elo95);
    break;
  }
  return progress;
}

Json TuneRun::estimates() const {
  if (learnt_ == settings_.learning_games()) return nullptr;
  return {{"learnt_games", learnt_},
          {"values", optimizer_->best()},
          {"values95", optimizer_->intervals()}};
}

Json TuneRun::summary() const {
  Json summary = {{"method", settings_.method_name()}, {"learnt_games", learnt_}};
  summary.update(tuned_json(config_, *optimizer_));
  summary.update({{"progress_checks", Json::array()}, {"check", nullptr}});
  for (const Check& check : checks_) {
    if (is_closing(check)) {
      summary["check"] = closing_summary(check.tally);
    } else if (absorbed_ >= check.games.end) {
      Json point = {{"learnt_games", check.after}, {"games", check.games.size()}};
      point.update(strength_json(strength(check.tally.distinct())));
      summary["progress_checks"].push_back(point);
    }
  }
  return summary;
}

}  // namespace spar
