#include "coordinator/runs/selfplay/selfplay_run.h"

#include <cmath>

#include "coordinator/views/figures.h"
#include "engine/search/score.h"

namespace spar {
namespace {

GameLengths lengths_of(std::span<const std::int64_t> games_by_length, std::int64_t games) {
  // The length of the game that has `place` shorter ones before it.
  const auto length_at = [&](std::int64_t place) {
    int length = 0;
    for (; place >= games_by_length[length]; ++length) place -= games_by_length[length];
    return length;
  };
  std::int64_t plies = 0;
  for (int length = 0; length < std::ssize(games_by_length); ++length)
    plies += length * games_by_length[length];
  return {.mean = static_cast<double>(plies) / static_cast<double>(games),
          .min = length_at(0),
          .short_game = length_at(games / 10),
          .median = length_at(games / 2),
          .long_game = length_at(games - 1 - (games / 10)),
          .max = length_at(games - 1)};
}

}  // namespace

SelfPlayRun::SelfPlayRun(const Config& config)
    : player_(config.players[0]),
      settings_(config.settings_as<SelfPlaySettings>()),
      game_(make_game(*config.game, config.rules)),
      stream_(config) {
  plan();
}

Fixture SelfPlayRun::fixture(std::int64_t number) const {
  return {.first = player_, .second = player_, .opening = planned_.at(number - games_)};
}

void SelfPlayRun::absorb(const PlayedGame& game) {
  ++games_;
  planned_.pop_front();
  has_scores_ =
      has_scores_ || std::ranges::any_of(game.scores, [](int score) { return score != kNoScore; });
  const std::array by_result = {&counts_.second_wins, &counts_.draws, &counts_.first_wins};
  ++*by_result.at(half_points(game.result, kFirst));
  ++counts_.endings[game.ending];
  games_by_length_.resize(std::max<std::size_t>(games_by_length_.size(), game.plies() + 1));
  ++games_by_length_[game.plies()];
  // The result of a fault says nothing of the positions before it, so exports leave them out.
  if (!is_fault(game.ending)) {
    counts_.positions += std::ssize(game.scores);
    replay_chosen_turns(*game_, game, [&](const Board& board, int /*move*/, std::size_t /*turn*/) {
      repeats_.add(board.hash());
    });
  }
  plan();
}

void SelfPlayRun::absorb_analysis(const AnalysisResult& result) {
  stream_.absorb(result);
  plan();
}

std::optional<std::string> SelfPlayRun::failure() const {
  constexpr std::int64_t kMostUnscored = 200;
  if (has_scores_ || counts_.positions < kMostUnscored) return stream_.failure();
  return player_->name + " sends no `info ... score`, and training data needs its scores";
}

bool SelfPlayRun::has_enough() const {
  return games_ == settings_.games.value_or(kMostGames) ||
         counts_.positions >= settings_.positions.value_or(kMostSelfPlayPositions);
}

bool SelfPlayRun::finished() const {
  return (has_enough() || (planned_.empty() && stream_.is_exhausted())) && !failure();
}

std::int64_t SelfPlayRun::expected_games() const {
  constexpr double kFirstGuess = 100;  // Positions in a game.
  const std::int64_t most = settings_.games.value_or(kMostGames);
  if (!settings_.positions) return most;
  const double each =
      (static_cast<double>(counts_.positions) + kFirstGuess) / static_cast<double>(games_ + 1);
  const double more =
      std::ceil(static_cast<double>(*settings_.positions - counts_.positions) / each);
  return games_ + static_cast<std::int64_t>(std::min(more, static_cast<double>(most - games_)));
}

// It asks for more openings once half of those that it would plan are missing.
void SelfPlayRun::plan() {
  if (has_enough()) return;
  const std::int64_t wanted = std::min(expected_games() - games_, lookahead_after(games_));
  while (std::ssize(planned_) < wanted) {
    std::optional<Opening> opening = stream_.take();
    if (!opening) break;
    planned_.push_back(std::move(*opening));
  }
  const std::int64_t missing = wanted - std::ssize(planned_);
  if (missing >= std::ssize(planned_)) stream_.ask_for(missing);
}

Progress SelfPlayRun::progress() const {
  return {.total = finished() ? games_ : expected_games(),
          .note = games_ == 0 && is_waiting() ? "choosing openings"
                                              : counted(counts_.positions, "position"),
          .positions = counts_.positions};
}

std::any SelfPlayRun::results() const {
  SelfPlayResults results = counts_;
  results.repeated_positions = repeats_.share();
  if (games_ > 0) results.plies = lengths_of(games_by_length_, games_);
  results.out_of_openings = finished() && !has_enough();
  return results;
}

}  // namespace spar
