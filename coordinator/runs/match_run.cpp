#include "coordinator/runs/match_run.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/stats/figures_json.h"
#include "coordinator/stats/ratings.h"
#include "engine/input/words.h"

namespace spar {
namespace {

// In a gauntlet the first player meets each of the others, and they do not meet.
std::vector<std::pair<int, int>> opponents_of(int players, bool gauntlet) {
  std::vector<std::pair<int, int>> opponents;
  for (int a = 0; a < (gauntlet ? 1 : players); ++a) {
    for (int b = a + 1; b < players; ++b) opponents.emplace_back(a, b);
  }
  return opponents;
}

}  // namespace

MatchRun::MatchRun(const Config& config)
    : players_(config.players),
      settings_(std::get<MatchSettings>(config.settings)),
      openings_(config),
      opponents_(opponents_of(static_cast<int>(players_.size()), settings_.gauntlet)),
      most_games_(settings_.games.value_or(kMostGames) * std::ssize(opponents_)) {
  for (const auto& [a, b] : opponents_) pairings_.emplace_back(players_[a], players_[b]);
}

Fixture MatchRun::fixture(std::int64_t number) const {
  // Each pairing has a stretch of the openings to itself, as the ratings take them to be
  // independent. The stride is a prime, so that the stretches also begin apart in any book.
  constexpr std::int64_t kStride = 2'147'483'647;
  const std::int64_t pairing = number / 2 % std::ssize(pairings_);
  const std::int64_t round = number / 2 / std::ssize(pairings_);
  return pairings_[pairing].fixture(number % 2 == 1, openings_.at((pairing * kStride) + round));
}

void MatchRun::absorb(const PlayedGame& game) {
  const std::int64_t number = absorbed_++;
  if (number % 2 == 0) {
    first_of_pair_ = game;
    return;
  }
  HeadToHead& pairing = pairings_[number / 2 % std::ssize(pairings_)];
  repeats_ = pairing.add_pair(first_of_pair_, game) ? 0 : repeats_ + 1;
  if (settings_.sprt) llr_ = llr(pairing.distinct(), *settings_.sprt);
}

bool MatchRun::finished() const {
  return absorbed_ == most_games_ || out_of_openings() ||
         (settings_.sprt && settings_.sprt->verdict(llr_) != Verdict::kUndecided);
}

Progress MatchRun::progress() const {
  Progress progress;
  if (settings_.games) progress.total = most_games_;
  if (const auto& sprt = settings_.sprt) {
    progress.note = fmt::format("LLR {:+.2f} ({:.2f}, {:.2f})", llr_, sprt->lower(), sprt->upper());
  }
  const Strength figures = strength(pairings_[0].distinct());
  if (pairings_.size() == 1 && figures.elo && figures.elo95) {
    append_word(progress.note, fmt::format("Elo {:+.1f} ± {:.1f}", *figures.elo, *figures.elo95));
  }
  return progress;
}

Json MatchRun::ratings() const {
  std::vector<Meeting> meetings;
  meetings.reserve(pairings_.size());
  for (std::size_t i = 0; i < pairings_.size(); ++i) {
    meetings.push_back(
        {.a = opponents_[i].first, .b = opponents_[i].second, .pairs = pairings_[i].distinct()});
  }
  const std::vector<Rating> rated = rate(static_cast<int>(players_.size()), meetings);
  Json json = Json::array();
  for (std::size_t i = 0; i < rated.size(); ++i) {
    json.push_back({{"name", players_[i]->name}, {"elo", rated[i].elo}, {"elo95", rated[i].elo95}});
  }
  return json;
}

Json MatchRun::estimates() const {
  if (pairings_.size() > 1) return {{"ratings", ratings()}};
  const Strength figures = strength(pairings_[0].distinct());
  return {{"elo", figures.elo},
          {"elo95", figures.elo95},
          {"llr", settings_.sprt ? Json(llr_) : Json()}};
}

Json MatchRun::summary() const {
  Json matches = Json::array();
  for (const HeadToHead& pairing : pairings_) {
    Json& match = matches.emplace_back(pairing.summary());
    match["sprt"] = nullptr;
    if (!settings_.sprt) continue;
    match["sprt"] = sprt_json(*settings_.sprt, pairing.distinct());
    match["sprt"]["out_of_openings"] = out_of_openings();
  }
  return {{"matches", matches}, {"ratings", ratings()}};
}

}  // namespace spar
