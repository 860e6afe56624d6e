#include "coordinator/runs/match/takes_run.h"

#include <cmath>
#include <utility>

#include "coordinator/views/json_fields.h"

namespace spar {
namespace {

std::vector<Pairing> takes_of(const Config& config, std::optional<Sprt> sprt) {
  const int base = static_cast<int>(config.players.size()) - 1;
  if (sprt) sprt->alpha /= base;
  std::vector<Pairing> takes;
  takes.reserve(base);
  for (int take = 0; take < base; ++take) takes.emplace_back(config, take, base, take, sprt);
  return takes;
}

}  // namespace

// Under either hypothesis, a game moves the LLR by half the square of the bounds' distance in
// standard deviations. A logistic Elo is up to about two normalized ones.
std::int64_t usual_takes_window(const Sprt& sprt) {
  constexpr double kShare = 0.02;
  const double distance =
      (sprt.elo1 - sprt.elo0) * (sprt.model == EloModel::kLogistic ? 2 : 1) / kNormalizedEloScale;
  const double pairs = -sprt.lower() / (distance * distance);
  return std::llround(std::clamp(kShare * pairs, 8.0, 100'000.0));
}

TakesRun::TakesRun(const Config& config)
    : players_(config.players),
      settings_(config.settings_as<MatchSettings>()),
      openings_(config),
      opening_key_(config),
      takes_(takes_of(config, settings_.sprt)),
      most_games_(settings_.games.value_or(kMostGames) * std::ssize(takes_)),
      planned_(takes_.size()) {
  fill_window();
}

// Of takes with one LLR, as at the start, it chooses the one with the fewest pairs.
void TakesRun::fill_window() {
  const auto promise = [&](std::size_t take) {
    return std::pair(takes_[take].llr(), -planned_[take]);
  };
  while (std::ssize(window_) < settings_.window) {
    std::optional<std::size_t> best;
    for (std::size_t take = 0; take < takes_.size(); ++take) {
      if (takes_[take].has_ended() || takes_[take].most_pairs() == planned_[take]) continue;
      if (!best || promise(take) > promise(*best)) best = take;
    }
    if (!best) return;
    window_.push_back({.take = *best, .number = planned_[*best]++});
  }
}

std::int64_t TakesRun::horizon() const {
  return std::min(most_games_, 2 * ((absorbed_ / 2) + std::ssize(window_)));
}

Fixture TakesRun::fixture(std::int64_t number) const {
  const PlannedPair& pair = window_.at((number / 2) - (absorbed_ / 2));
  return takes_[pair.take].fixture(openings_, pair.number, number % 2 == 1);
}

void TakesRun::absorb(const PlayedGame& game) {
  if (absorbed_++ % 2 == 0) {
    first_of_pair_ = game;
    return;
  }
  takes_[window_.front().take].add_pair(first_of_pair_, game, opening_key_(game));
  window_.pop_front();
  fill_window();
}

bool TakesRun::finished() const {
  return absorbed_ == horizon() || std::ranges::all_of(takes_, &Pairing::has_ended) ||
         std::ranges::count(takes_, Verdict::kH1, &Pairing::verdict) > 0;
}

Progress TakesRun::progress() const {
  const auto leader = std::ranges::max_element(takes_, {}, &Pairing::llr);
  return {.total = settings_.games ? std::optional(most_games_) : std::nullopt,
          .note = players_[leader - takes_.begin()]->name + ": " + leader->progress_text()};
}

Json TakesRun::estimates() const { return {{"ratings", json_of(ratings_of(players_, takes_))}}; }

}  // namespace spar
