#include "coordinator/runs/match/pairing.h"

#include <fmt/core.h>

#include "coordinator/views/strength_text.h"
#include "engine/base/words.h"

namespace spar {

Pairing::Pairing(const Config& config, int a, int b, int index, std::optional<Sprt> sprt)
    : a_(a),
      b_(b),
      index_(index),
      sprt_(sprt),
      lines_(sprt && !config.start_from.scores ? config.count_openings() : std::nullopt),
      is_timed_(config.is_timed()),
      tally_(config.players[a], config.players[b]) {}

Fixture Pairing::fixture(const OpeningSource& openings, std::int64_t pair, bool swapped) const {
  // Each pairing has a stretch of the openings to itself, as the ratings take them to be
  // independent. The stride is a prime, so that the stretches also begin apart in any book.
  constexpr std::int64_t kStride = 2'147'483'647;
  return tally_.fixture(swapped, openings.at((index_ * kStride) + pair));
}

void Pairing::add_pair(const PlayedGame& game, const PlayedGame& swapped, std::uint64_t opening) {
  const std::int64_t known = tally_.openings();
  tally_.add_pair(game, swapped, opening);
  ++pairs_;
  repeats_ = tally_.openings() > known ? 0 : repeats_ + 1;
  if (!sprt_ || has_ended()) return;
  llr_ = tally_.llr(*sprt_);
  out_of_openings_ = verdict() == Verdict::kUndecided && are_openings_used_up();
}

std::optional<std::int64_t> Pairing::most_pairs() const {
  return is_timed_ ? std::nullopt : lines_;
}

bool Pairing::are_openings_used_up() const {
  constexpr std::int64_t kMostRepeats = 100;
  if (!lines_) return repeats_ >= kMostRepeats;
  // Under a clock an opening leads to other games each time, but each pass is worth less.
  constexpr double kLeastWorth = 0.1;
  return pairs_ >= *lines_ &&
         (!is_timed_ || effective_pairs(tally_.distinct(), tally_.design_effect()) <=
                            kLeastWorth * static_cast<double>(pairs_));
}

std::string Pairing::progress_text() const {
  std::string text;
  if (sprt_)
    text = fmt::format("LLR {:+.2f} ({:.2f}, {:.2f})", llr_, sprt_->lower(), sprt_->upper());
  if (const Strength figures = strength(); figures.elo && figures.elo95)
    append_word(text, "Elo " + short_elo_text(figures));
  return text;
}

MatchPairing Pairing::result() const {
  MatchPairing result{tally_.result()};
  if (sprt_) result.sprt = {.test = *sprt_, .llr = llr_, .out_of_openings = out_of_openings_};
  return result;
}

std::vector<PlayerRating> ratings_of(std::span<const SharedPlayer> players,
                                     std::span<const Pairing> pairings) {
  std::vector<Meeting> meetings(pairings.size());
  std::ranges::transform(pairings, meetings.begin(), &Pairing::meeting);
  std::vector<PlayerRating> ratings;
  for (const Rating& rating : rate(static_cast<int>(players.size()), meetings))
    ratings.push_back({rating, players[ratings.size()]->name});
  return ratings;
}

MatchResults results_of(std::span<const SharedPlayer> players, std::span<const Pairing> pairings) {
  MatchResults results{.ratings = ratings_of(players, pairings)};
  std::ranges::transform(pairings, std::back_inserter(results.pairings), &Pairing::result);
  return results;
}

}  // namespace spar
