#include "coordinator/runs/tune/tune_run.h"

#include <ranges>

#include "coordinator/runs/tune/declared_parameters.h"
#include "coordinator/views/json_fields.h"
#include "coordinator/views/strength_text.h"

namespace spar {
namespace {

// A verdict holds for a fixed number of games. One that is looked at as they come errs far more.
ClosingMatch closing_match(const HeadToHead& tally, bool has_ended) {
  ClosingMatch match{tally.result()};
  const int sign = significant_sign(tally.distinct(), tally.design_effect());
  if (has_ended) match.verdict = static_cast<ClosingMatch::Verdict>(sign + 1);
  return match;
}

// For the built-in engine, all its weights; for an external one, the tuned options.
NamedValues values_of(const Config& config, std::span<const TunedParameter> parameters,
                      double TunedParameter::* which) {
  const Player& player = *config.players[0];
  NamedValues values =
      player.external ? NamedValues() : named_weights(player.built_in, *config.game);
  for (const TunedParameter& parameter : parameters) {
    auto entry = player.external
                     ? values.end()
                     : std::ranges::find(values, parameter.name, &NamedValues::value_type::first);
    if (entry == values.end()) entry = values.emplace(entry, parameter.name, 0);
    entry->second = parameter.*which;
  }
  return values;
}

}  // namespace

TuneRun::TuneRun(const Config& config, std::unique_ptr<Optimizer> optimizer)
    : config_(config),
      settings_(config.settings_as<TuneSettings>()),
      openings_(config),
      closing_openings_(openings_.set_aside(settings_.check_games / 2)),
      opening_key_(config),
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

std::span<const Analysis> TuneRun::analyses() const {
  return failure_ ? std::span<const Analysis>() : optimizer_->analyses();
}

void TuneRun::absorb_analysis(const AnalysisResult& result) {
  if (settings_.parameters.empty()) {
    choose_parameters(result.options);
  } else {
    optimizer_->absorb_analysis(result);
  }
  begin_due_checks();
}

void TuneRun::choose_parameters(std::span<const std::string> declarations) {
  std::vector<EngineOption> declared;
  for (const std::string& words : declarations) {
    if (auto option = EngineOption::read(words)) declared.push_back(std::move(*option));
  }
  try {
    settings_.parameters = declared_parameters(config_, declared);
    config_.settings = settings_;
    optimizer_ = make_optimizer(config_);
  } catch (const InputError& error) {
    failure_ = error.what();
  }
}

void TuneRun::adopt(const Step& step) {
  optimizer_->adopt(step);
  begin_due_checks();
}

std::optional<std::string> TuneRun::failure() const {
  return failure_ ? failure_ : optimizer_->failure();
}

void TuneRun::absorb(const PlayedGame& game) {
  const std::int64_t number = absorbed_++;
  const auto check =
      std::ranges::find_if(checks_, [&](const Check& each) { return each.has(number); });
  if (check == checks_.end()) {
    optimizer_->tell(game);
    ++learnt_;
    begin_due_checks();
  } else if ((number - check->games.first) % 2 == 0) {
    first_of_pair_ = game;
  } else {
    check->tally.add_pair(first_of_pair_, game, opening_key_(game));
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
  while (!is_waiting() && std::ssize(checks_) < all &&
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
  const bool is_learning = learnt_ < settings_.learning_games() || is_waiting();
  Progress progress{.total = planned(), .note = is_learning ? optimizer_->stage() : "check"};
  if (const auto probed = optimizer_->probed()) progress.note += ", " + probing_text(*probed);
  for (const Check& check : std::views::reverse(checks_)) {
    const Strength figures = check.tally.strength();
    if (is_learning ? absorbed_ < check.games.end : !is_closing(check)) continue;
    if (figures.elo95) progress.note += ", Elo " + short_elo_text(figures);
    break;
  }
  return progress;
}

Json TuneRun::estimates() const {
  if (learnt_ == settings_.learning_games()) return nullptr;
  return {{"learnt_games", learnt_},
          {"values", optimizer_->best()},
          {"values95", json_of(optimizer_->intervals())}};
}

// An external engine's options may all turn out to be terms, or none of them.
TuneMethod TuneRun::method_so_far(const Methods& methods) const {
  if (!config_.players[0]->external || settings_.method != TuneMethod::kRegressionThenAdaptive)
    return settings_.method;
  const auto has = [&](TuneMethod method) { return std::ranges::count(methods, method) > 0; };
  if (has(TuneMethod::kRegression) == has(TuneMethod::kAdaptive)) return settings_.method;
  return has(TuneMethod::kAdaptive) ? TuneMethod::kAdaptive : TuneMethod::kRegression;
}

std::any TuneRun::results() const {
  const Methods methods = optimizer_->methods();
  TuneResults results{.method = method_so_far(methods),
                      .learnt_games = learnt_,
                      .probed = optimizer_->probed(),
                      .score_scale = optimizer_->score_scale(),
                      .obeys_searchmoves = optimizer_->obeys_searchmoves()};
  const std::vector<double> values = optimizer_->best();
  const Intervals intervals = optimizer_->intervals();
  const std::vector<Finding> findings = optimizer_->findings();
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Parameter& parameter = settings_.parameters[i];
    results.parameters.push_back({.name = parameter.name,
                                  .start = parameter.rounded(parameter.start),
                                  .value = parameter.rounded(values[i]),
                                  .value95 = intervals[i],
                                  .method = methods[i]});
    if (!findings.empty() && methods[i] != TuneMethod::kRegression)
      results.parameters.back().finding = findings[i];
  }
  results.weights = values_of(config_, results.parameters, &TunedParameter::value);
  results.start_weights = values_of(config_, results.parameters, &TunedParameter::start);
  for (const Check& check : checks_) {
    if (is_closing(check)) {
      results.check = closing_match(check.tally, finished());
    } else if (absorbed_ >= check.games.end) {
      results.progress_checks.push_back({.learnt_games = check.after,
                                         .games = check.games.size(),
                                         .strength = check.tally.strength()});
    }
  }
  return results;
}

}  // namespace spar
