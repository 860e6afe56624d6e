#include "coordinator/runs/base/opening_stream.h"

#include <cstdlib>

#include <fmt/core.h>

#include "coordinator/views/figures.h"
#include "engine/rules/turn.h"
#include "engine/search/score.h"

namespace spar {
namespace {

constexpr int kMostRepeatedOpenings = 2000;
constexpr int kMostRejectedOpenings = 5000;

}  // namespace

SharedPlayer rater_of(Player player) {
  if (player.limit.timed()) player.limit = {.nodes = 20'000};
  return std::make_shared<Player>(std::move(player));
}

OpeningStream::OpeningStream(const Config& config, bool may_add_plies)
    : start_(config.start_from),
      game_(make_game(*config.game, config.rules)),
      guide_(config.guide()),
      source_(config),
      count_(config.count_openings()),
      may_add_plies_(may_add_plies && config.game->has_rules && !start_.random_plies_at),
      rater_(rater_of(*config.players[0])),
      genfens_seed_(derive(derive(config.seed, config.kind), "genfens")) {}

std::optional<Opening> OpeningStream::take() {
  if (!start_.needs_workers()) return draw();
  if (ready_.empty()) return std::nullopt;
  Opening opening = std::move(ready_.front());
  ready_.pop_front();
  return opening;
}

std::optional<Opening> OpeningStream::draw() {
  while (!is_drained_) {
    Opening drawn = source_.at(drawn_);
    if (count_ && drawn_ >= *count_) drawn.random_plies = game_->info().random_plies;
    auto [board, moves] = open_game(*game_, drawn, guide_);
    is_drained_ = ++drawn_ == count_ && !may_add_plies_;
    if (is_new(*board))
      return Opening{.position = drawn.position, .moves = std::move(moves), .seed = drawn.seed};
  }
  return std::nullopt;
}

// With a die, games from one position still differ.
bool OpeningStream::is_new(const Board& board) {
  const bool is_fresh =
      !board.ending().over() && (board.has_die() || reached_.insert(board.symmetric_hash()).second);
  repeats_ = is_fresh ? 0 : repeats_ + 1;
  is_drained_ = is_drained_ || repeats_ >= kMostRepeatedOpenings;
  return is_fresh;
}

void OpeningStream::ask_for(std::int64_t openings) {
  constexpr std::int64_t kMostBlocks = 256;
  if (!start_.needs_workers() || !analyses_.empty()) return;
  const std::int64_t candidates = openings * (offered_ + 1) / (kept_ + 1);
  // Until one is kept, the window may well be a mistake.
  const std::int64_t most = kept_ > 0 ? kMostBlocks : 8;
  const std::int64_t blocks = std::min(1 + ((candidates - 1) / kPositionsInAnalysis), most);
  while (std::ssize(analyses_) < blocks && !is_drained_) ask_for_block();
}

void OpeningStream::ask_for_block() {
  if (start_.genfens) {
    // Some engines read the seed as an int.
    const auto seed = static_cast<std::uint32_t>(derive(genfens_seed_, drawn_++) >> 33);
    analyses_.push_back({.player = rater_,
                         .genfens = {{kPositionsInAnalysis, seed, start_.scores.has_value(),
                                      start_.genfens_words}}});
    return;
  }
  std::vector<Analysis::Position> positions;
  while (std::ssize(positions) < kPositionsInAnalysis) {
    std::optional<Opening> opening = draw();
    if (!opening) break;
    Analysis::Position& asked = positions.emplace_back(
        Analysis::Position{.position = opening->position, .moves = opening->moves});
    if (game_->has_die()) {
      const auto board = open_game(*game_, *opening).board;
      roll_die(*board, opening->seed);
      asked.roll = board->die()[board->face()].name;
    }
    candidates_.push_back(std::move(*opening));
  }
  if (positions.empty()) return;
  analyses_.push_back(
      {.player = rater_,
       .positions = std::make_shared<std::vector<Analysis::Position>>(std::move(positions))});
}

std::span<const Analysis> OpeningStream::analyses() const {
  return failure() ? std::span<const Analysis>() : analyses_;
}

void OpeningStream::absorb(const AnalysisResult& result) {
  analyses_.erase(analyses_.begin());
  if (start_.genfens) {
    absorb_generated(result);
    return;
  }
  for (const int score : result.scores) {
    keep_if_in_window(std::move(candidates_.front()), score);
    candidates_.pop_front();
  }
}

// The worker has checked them, so one that is no position is a wrong worker's, and is left out.
void OpeningStream::absorb_generated(const AnalysisResult& result) {
  for (std::size_t i = 0; i < result.openings.size() && !is_drained_; ++i) {
    try {
      const std::string& position = result.openings[i];
      if (!is_new(*game_->board(position))) continue;
      keep_if_in_window({.position = standard_position(*game_, position),
                         .seed = derive(genfens_seed_, position)},
                        start_.scores ? result.scores[i] : 0);
    } catch (const InputError&) {
      ++rejected_;
    }
  }
}

void OpeningStream::keep_if_in_window(Opening opening, int score) {
  ++offered_;
  const int lead = std::abs(score);
  if (score != kNoScore) {
    const ScoreWindow seen = leads_.value_or(ScoreWindow{lead, lead});
    leads_ = {std::min(seen.low, lead), std::max(seen.high, lead)};
  }
  const auto [low, high] = start_.scores.value_or(ScoreWindow());
  if (lead < low || lead > high) {
    ++rejected_;
    return;
  }
  rejected_ = 0;
  ++kept_;
  ready_.push_back(std::move(opening));
}

std::optional<std::string> OpeningStream::failure() const {
  if (offered_ > 0 && !leads_)
    return fmt::format("{} gives no scores, which start_from.scores needs", rater_->name);
  if (rejected_ < kMostRejectedOpenings &&
      (!is_exhausted() || kept_ > 0 || !start_.needs_workers()))
    return std::nullopt;
  if (!start_.scores || !leads_) return "start_from gives no opening that can be played";
  return fmt::format(
      "{} gives none of {} a lead of {} to {}; its leads are from {} to {}, so widen "
      "start_from.scores",
      rater_->name, counted(rejected_, "opening"), start_.scores->low, start_.scores->high,
      leads_->low, leads_->high);
}

}  // namespace spar
