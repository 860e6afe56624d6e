#include "coordinator/runs/match/match_run.h"

#include "coordinator/views/json_fields.h"

namespace spar {
namespace {

// In a gauntlet the first player meets each of the others, and they do not meet.
std::vector<Pairing> pairings_of(const Config& config, const MatchSettings& settings) {
  const int players = static_cast<int>(config.players.size());
  std::vector<Pairing> pairings;
  for (int a = 0; a < (settings.format == MatchFormat::kGauntlet ? 1 : players); ++a) {
    for (int b = a + 1; b < players; ++b)
      pairings.emplace_back(config, a, b, static_cast<int>(pairings.size()), settings.sprt);
  }
  return pairings;
}

}  // namespace

MatchRun::MatchRun(const Config& config)
    : players_(config.players),
      settings_(config.settings_as<MatchSettings>()),
      openings_(config),
      opening_key_(config),
      pairings_(pairings_of(config, settings_)),
      most_games_(std::min(settings_.games.value_or(kMostGames),
                           2 * pairings_[0].most_pairs().value_or(kMostGames)) *
                  std::ssize(pairings_)) {}

Fixture MatchRun::fixture(std::int64_t number) const {
  const std::int64_t round = number / 2 / std::ssize(pairings_);
  return pairings_[number / 2 % std::ssize(pairings_)].fixture(openings_, round, number % 2 == 1);
}

void MatchRun::absorb(const PlayedGame& game) {
  const std::int64_t number = absorbed_++;
  if (number % 2 == 0) {
    first_of_pair_ = game;
  } else {
    pairings_[number / 2 % std::ssize(pairings_)].add_pair(first_of_pair_, game,
                                                           opening_key_(game));
  }
}

bool MatchRun::finished() const { return absorbed_ == most_games_ || pairings_[0].has_ended(); }

Progress MatchRun::progress() const {
  return {.total = settings_.games ? std::optional(most_games_) : std::nullopt,
          .note = pairings_.size() == 1 ? pairings_[0].progress_text() : ""};
}

Json MatchRun::estimates() const {
  if (pairings_.size() > 1) return {{"ratings", json_of(ratings_of(players_, pairings_))}};
  const Strength figures = pairings_[0].strength();
  return {{"elo", json_of(figures.elo)},
          {"elo95", json_of(figures.elo95)},
          {"llr", settings_.sprt ? Json(pairings_[0].llr()) : Json()}};
}

}  // namespace spar
