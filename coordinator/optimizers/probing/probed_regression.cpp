#include "coordinator/optimizers/probing/probed_regression.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "coordinator/model/fingerprint.h"

namespace spar {
namespace {

std::vector<Label> labels_of(const Samples& samples, std::span<const int> true_movers) {
  std::vector<Label> labels(samples.size());
  std::ranges::transform(samples, labels.begin(), &Sample::label);
  for (std::size_t i = 0; i < true_movers.size() && true_movers.size() == labels.size(); ++i) {
    if (labels[i].mover == true_movers[i]) continue;
    labels[i].mover = other(labels[i].mover);
    labels[i].result = 1 - labels[i].result;
  }
  return labels;
}

std::string nothing_to_fit(const Config& config, const Survey& survey) {
  const std::string& name = config.players[0]->name;
  return fmt::format(
      "{}, so regression has nothing to fit; the method adaptive needs only games",
      survey.has_scores()
          ? fmt::format("none of the options moves the score of {} in proportion", name)
          : fmt::format("{} gives no score in cp for `go depth 1`, or searches deeper", name));
}

}  // namespace

ProbedRegression::ProbedRegression(const Config& config, RegressionProblem problem,
                                   std::optional<std::int64_t> most_games)
    : config_(config),
      game_(make_game(*config.game, config.rules)),
      opening_key_(config),
      problem_(std::move(problem)),
      most_games_(most_games),
      survey_(problem_.parameters),
      fit_{.values = start_values(problem_.parameters),
           .anchor = start_values(problem_.parameters)},
      ladder_(contender("champion")) {
  begin_round();
}

Ladder::Contender ProbedRegression::contender(std::string name) const {
  return {
      .values = fit_.values,
      .player = player_at(std::move(name), *config_.players[0], problem_.parameters, fit_.values)};
}

bool ProbedRegression::has_positions_left() const {
  return problem_.positions && positions_taken_ < problem_.positions->size();
}

bool ProbedRegression::goes_far(const Step& step) const {
  constexpr double kFar = 4;  // In units of the survey.
  return std::ranges::any_of(fit_.terms, [&](const ProbedTerm& term) {
    return std::abs(step.weights[term.parameter] - fit_.values[term.parameter]) > kFar * term.unit;
  });
}

// Each round takes twice as many of the file's positions as all those before it. A second pass
// through the file takes all at once.
void ProbedRegression::begin_round() {
  constexpr std::size_t kLeastPositions = 1000;
  if (has_positions_left()) {
    std::size_t end = problem_.positions->size();
    const bool is_second_pass = positions_taken_ == 0 && position_fits_ > 0;
    while (!is_second_pass && end / 3 > positions_taken_ && end / 3 >= kLeastPositions) end /= 3;
    const auto taken = std::span(*problem_.positions).first(end).subspan(positions_taken_);
    samples_.assign(taken.begin(), taken.end());
    positions_taken_ = end;
    probe();
  } else if (told_ < problem_.games) {
    const std::vector<std::int64_t> ends = problem_.round_ends();
    round_end_ = *std::ranges::upper_bound(ends, std::min(told_ + (told_ / 8), problem_.games - 1));
    horizon_ = std::max(horizon_, problem_.first_after(round_end_));
    if (!most_games_ || survey_.is_complete()) return;
    // There may be no term at all, and the other method then needs the games, in pairs.
    horizon_ = round_end_ =
        2 * std::max<std::int64_t>(std::min(round_end_, *most_games_ / 8) / 2, 1);
  }
}

// Regression gets at least the terms' share of the games. Terms that are found late change nothing,
// unless they leave the other method without an option.
void ProbedRegression::claim_games() {
  if (!most_games_ || problem_.games == 0) return;
  const auto tuned = std::ranges::count(problem_.parameters, false, &Parameter::is_held);
  const auto terms = std::ssize(fit_.terms);
  if (terms == tuned || horizon_ <= problem_.games / 2)
    problem_.games = std::max(problem_.games, *most_games_ / 2 * terms / tuned * 2);
}

void ProbedRegression::tell(const PlayedGame& game) {
  sample(game);
  ladder_.tell(told_, game.result);
  if (++told_ < round_end_) return;
  constexpr std::int64_t kSurelyRepeating = 16;
  const bool may_stop = !most_games_ || !survey_.is_complete();  // See begin_round.
  if (may_stop && seen_.size() == 1 && told_ >= kSurelyRepeating) {
    stop_early("all the games so far are the same game; give start_from.book, so that they differ");
    return;
  }
  judge_fits();
  probe();
}

void ProbedRegression::sample(const PlayedGame& game) {
  if (is_fault(game.ending) || !seen_.insert(fingerprint(game)).second) return;
  const auto most = static_cast<std::size_t>(samples_due_ += samples_a_game_);
  if (most == 0) return;
  samples_due_ -= static_cast<double>(most);
  const auto scores = std::make_shared<const std::vector<int>>(game.scores);
  const std::uint64_t group = scramble(opening_key_(game));
  for (Sample& sample : sample_game(*game_, game, most)) {
    sample.label.scores = scores;
    sample.label.group = group;
    samples_.push_back(std::move(sample));
  }
}

// What predicts results best does not always play best. After a fit that plays worse, the next
// starts from the champion, and goes only half as far.
void ProbedRegression::judge_fits() {
  const Ladder::Verdict verdict = ladder_.judge();
  if (verdict == Ladder::Verdict::kStronger) fit_.reach = std::min(2 * fit_.reach, 1.0);
  if (verdict != Ladder::Verdict::kWeaker) return;
  fit_.values = fit_.anchor = ladder_.champion().values;
  fit_.reach /= 2;
}

void ProbedRegression::probe() {
  if (samples_.empty()) {
    end_probing({.sensitivities = std::vector<Sensitivity>(fit_.values.size())});
    return;
  }
  const SharedPlayer player = contender(config_.players[0]->name).player;
  if (move_trial_.is_due(samples_)) {
    probing_.emplace(*player, problem_.parameters, fit_.values, MoveTrial::plan(),
                     MoveTrial::positions(samples_));
    return;
  }
  if (!move_trial_.is_passed()) {
    for (Sample& sample : samples_) sample.position.move.clear();
  }
  probing_.emplace(*player, problem_.parameters, fit_.values, survey_.plan(),
                   survey_.positions(samples_));
}

std::span<const Analysis> ProbedRegression::analyses() const {
  return probing_ ? probing_->analyses() : std::span<const Analysis>();
}

void ProbedRegression::absorb_analysis(const AnalysisResult& result) {
  if (!probing_) throw std::logic_error("no analysis was asked for");
  probing_->absorb(result);
  if (!probing_->analyses().empty()) return;
  Probes probes = probing_->take();
  probing_.reset();
  if (move_trial_.is_due(samples_)) {
    move_trial_.learn(probes);
    probe();
    return;
  }
  if (survey_.is_complete()) {
    end_probing(std::move(probes));
    return;
  }
  survey_.learn(probes);
  if (survey_.has_scores()) {
    probe();
  } else {
    stop_early(nothing_to_fit(config_, survey_));
  }
}

void ProbedRegression::end_probing(Probes probes) {
  survey_.learn(probes);
  std::vector<ProbedTerm> terms;
  for (std::size_t i = 0; i < fit_.values.size(); ++i) {
    const Parameter& parameter = problem_.parameters[i];
    if (survey_.is_term(i))
      terms.push_back(
          {.parameter = i, .unit = survey_.unit(i), .min = parameter.min, .max = parameter.max});
  }
  if (terms.empty() && fit_.terms.empty()) {
    stop_early(nothing_to_fit(config_, survey_));
    return;
  }
  const bool is_first_round = fit_.terms.empty();
  if (!terms.empty()) fit_.terms = std::move(terms);

  ProbedRound round{.values = fit_.values,
                    .labels = labels_of(std::exchange(samples_, {}), probes.movers),
                    .age = static_cast<double>(told_ > 0 ? told_ : positions_taken_)};
  round.probes = std::move(probes);
  if (is_first_round) fit_.holds_scale = round.is_made_of(fit_.terms);
  fit_.rounds.push_back(std::make_shared<ProbedRound>(std::move(round)));
  fit_.scale = survey_.scale();
  fit_.follows_moves = move_trial_.is_passed();
  needs_step_ = true;
}

void ProbedRegression::stop_early(const std::string& why) {
  problem_.games = told_;
  problem_.positions.reset();
  if (!most_games_) failure_ = why;
}

StepJob ProbedRegression::step_job() const {
  return [fit = fit_, told = told_] {
    Step step = fit();
    step.games = told;
    return step;
  };
}

void ProbedRegression::adopt(const Step& step) {
  // At some 100 microseconds each, this is a few percent of a game of ten seconds.
  constexpr double kSearchesAGame = 2500;
  if (step.weights.size() != fit_.values.size() || step.games != told_ || step.score_scale <= 0)
    refuse_stored_step();
  needs_step_ = false;
  // Slopes hold only near the values at which they were probed.
  constexpr int kMostPositionFits = 6;
  const bool needs_pass = told_ == 0 && ++position_fits_ < kMostPositionFits && goes_far(step);
  survey_.set_scale(step.score_scale);
  for (std::size_t i = 0; i < fit_.values.size(); ++i)
    fit_.values[i] = problem_.parameters[i].rounded(step.weights[i]);
  if (told_ > 0) {
    ++rounds_played_;
  } else if (!has_positions_left()) {
    fit_.rounds.clear();
    if (needs_pass) {
      positions_taken_ = 0;
    } else {
      fit_.anchor = fit_.values;
    }
  }
  ladder_.challenge(horizon_, contender("challenger"));

  claim_games();
  samples_a_game_ = std::min({kSearchesAGame / survey_.plan().searches_a_position(),
                              double{kMostPositions} / static_cast<double>(problem_.games + 1),
                              double{kMostSamplesOfAGame}});
  // The last fit has played no game, so it is judged by those before it.
  if (told_ == problem_.games && ladder_.is_behind()) fit_.values = ladder_.champion().values;
  begin_round();
}

Methods ProbedRegression::methods() const {
  Methods methods(fit_.values.size());
  for (const ProbedTerm& term : fit_.terms) methods[term.parameter] = TuneMethod::kRegression;
  return methods;
}

std::optional<double> ProbedRegression::score_scale() const {
  return fit_.terms.empty() ? std::nullopt : std::optional(survey_.scale());
}

std::string ProbedRegression::stage() const {
  if (probing_ && !survey_.is_complete()) return "survey";
  if (told_ == 0 && is_waiting()) return fmt::format("positions, fit {}", position_fits_ + 1);
  const auto is_later = [&](std::int64_t end) { return end > round_end_; };
  return round_text(rounds_played_,
                    rounds_played_ + 1 + std::ranges::count_if(problem_.round_ends(), is_later));
}

std::optional<double> ProbedRegression::probed() const {
  return probing_ ? std::optional(probing_->share_done()) : std::nullopt;
}

}  // namespace spar
