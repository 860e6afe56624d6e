#include "coordinator/runs/openings/growing_run.h"

#include <algorithm>

#include <fmt/core.h>

#include "coordinator/model/fingerprint.h"
#include "coordinator/runs/base/opening_stream.h"
#include "coordinator/runs/openings/table.h"
#include "coordinator/views/figures.h"
#include "engine/base/words.h"
#include "engine/search/score.h"

namespace spar {
namespace {

// The mean of the mover's scores, unless the engine gave none.
std::optional<double> mean_over_faces(std::span<const int> scores) {
  // A forced win under one face must not outweigh all the others.
  constexpr int kLargest = 3000;
  double sum = 0;
  for (const int score : scores) {
    if (score == kNoScore) return std::nullopt;
    sum += scores.size() > 1 ? std::clamp(score, -kLargest, kLargest) : score;
  }
  return sum / static_cast<double>(scores.size());
}

// `mover` made the game's first move after its opening.
std::vector<double> first_players_scores(const PlayedGame& game, Side mover) {
  std::vector<double> scores;
  for (const int score : game.scores) {
    if (score != kNoScore) scores.push_back(mover == kFirst ? score : -score);
    mover = other(mover);
  }
  return scores;
}

}  // namespace

GrowingRun::GrowingRun(const Config& config)
    : config_(config),
      settings_(config.settings_as<OpeningsSettings>()),
      game_(make_game(*config.game, config.rules)),
      rater_(rater_of(*config.players[0])),
      openings_(config),
      growing_(*game_, {.position = config.start_from.position, .moves = config.start_from.moves},
               settings_.plies, config.seed) {
  ask_for_ratings();
}

std::int64_t GrowingRun::horizon() const { return std::min(growing_.planned(), settings_.games); }

std::string GrowingRun::moves_to(int node) const {
  return std::string(trim(config_.start_from.moves + " " + growing_.tree().line(node)));
}

Fixture GrowingRun::fixture(std::int64_t number) const {
  Opening opening = openings_.at(number);
  opening.moves = moves_to(growing_.end_of(number));
  opening.random_plies = growing_.random_plies_of(number, opening.random_plies);
  return {.first = config_.players[0], .second = config_.players[0], .opening = std::move(opening)};
}

void GrowingRun::absorb(const PlayedGame& game) {
  const std::int64_t number = growing_.absorbed();
  const int leaf = growing_.end_of(number);
  const int opener = growing_.tree().nodes()[leaf].mover +
                     growing_.random_plies_of(number, config_.start_from.random_plies);
  growing_.absorb(
      {.outcome = {game.result, static_cast<int>(game.plies()), static_cast<int>(number)},
       .first_turn =
           game.scores.empty() ? "" : std::string(split_words(game.moves).at(game.opening_plies)),
       .scores = first_players_scores(game, opener % 2 == 0 ? kFirst : kSecond),
       .is_repeat = !seen_.insert(derive(fingerprint(game), leaf)).second});
  ask_for_ratings();
}

void GrowingRun::ask_for_ratings() {
  std::vector<Analysis::Position> positions;
  for (const int node : growing_.unrated()) {
    for (const Face& face : growing_.tree().die()) {
      positions.push_back({.position = config_.start_from.position,
                           .moves = moves_to(node),
                           .roll = std::string(face.name)});
    }
  }
  for (std::span rest = positions; !rest.empty();) {
    const auto block = rest.first(std::min<std::size_t>(rest.size(), kPositionsInAnalysis));
    analyses_.push_back({.player = rater_,
                         .positions = std::make_shared<std::vector<Analysis::Position>>(
                             block.begin(), block.end())});
    rest = rest.subspan(block.size());
  }
}

std::span<const Analysis> GrowingRun::analyses() const {
  return finished() ? std::span<const Analysis>() : analyses_;
}

void GrowingRun::absorb_analysis(const AnalysisResult& result) {
  analyses_.erase(analyses_.begin());
  scores_.insert(scores_.end(), result.scores.begin(), result.scores.end());
  if (!analyses_.empty()) return;
  const std::size_t faces = growing_.tree().die().size();
  std::vector<std::optional<double>> ratings;
  for (const int node : growing_.unrated()) {
    auto score = mean_over_faces(std::span(scores_).subspan(ratings.size() * faces, faces));
    if (score && growing_.tree().nodes()[node].mover == kSecond) score = -*score;
    ratings.push_back(score);
  }
  scores_.clear();
  growing_.rate(ratings);
}

Progress GrowingRun::progress() const {
  return {.total = settings_.games,
          .note = counted(std::ssize(growing_.tree().nodes()), "position")};
}

std::any GrowingRun::results() const {
  const LineValues values = growing_.values();
  OpeningTable table =
      make_table(*game_, growing_.tree(), values[0], growing_.moves(values, *settings_.names));
  table.kind = TreeKind::kGrown;
  table.confirmed_at = growing_.confirmed() != nullptr ? growing_.confirmed()->end() : 0;
  table.plies = settings_.plies;
  table.continuation = "both sides choose among the tree's good moves; " + play_after_tree(config_);
  return table;
}

}  // namespace spar
