#include <cmath>

#include <fmt/core.h>

#include "coordinator/runs/match/match.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/table.h"

namespace spar {
namespace {

struct Score {
  double points = 0;
  std::int64_t games = 0;

  [[nodiscard]] double share() const { return games > 0 ? points / static_cast<double>(games) : 0; }
  [[nodiscard]] std::string text() const {
    return games > 0 ? fmt::format("{:.1f}%", 100 * share()) : "-";
  }
};

struct PlayerStanding : PlayerRating {
  Score overall;
  std::map<std::string, Score> against;
};

// Best first, by score. The rated players are then reordered among themselves by rating.
void rank(std::vector<PlayerStanding>& standings) {
  std::ranges::stable_sort(standings, std::greater(),
                           [](const PlayerStanding& standing) { return standing.overall.share(); });
  const auto is_rated = [](const PlayerStanding& standing) { return standing.elo.has_value(); };
  std::vector<PlayerStanding> rated;
  std::ranges::copy_if(standings, std::back_inserter(rated), is_rated);
  std::ranges::stable_sort(rated, std::greater(), &PlayerStanding::elo);
  auto next = rated.begin();
  for (PlayerStanding& standing : standings) {
    if (is_rated(standing)) standing = *next++;
  }
}

std::vector<PlayerStanding> standings_of(const MatchResults& results) {
  std::vector<PlayerStanding> standings;
  standings.reserve(results.ratings.size());
  for (const PlayerRating& rating : results.ratings) standings.push_back({rating});
  for (const MatchPairing& pairing : results.pairings) {
    for (const int seat : {0, 1}) {
      PlayerStanding& standing =
          *std::ranges::find(standings, pairing.players[seat], &PlayerStanding::name);
      const std::int64_t wins = seat == 0 ? pairing.wins : pairing.losses;
      const Score score{.points = static_cast<double>((2 * wins) + pairing.draws) / 2,
                        .games = pairing.games()};
      standing.against[pairing.players[1 - seat]] = score;
      standing.overall.points += score.points;
      standing.overall.games += score.games;
    }
  }
  rank(standings);
  return standings;
}

}  // namespace

std::optional<std::string> MatchResults::leader() const {
  const std::vector<PlayerStanding> standings = standings_of(*this);
  const auto is_level = [&](const PlayerStanding& other) {
    const PlayerStanding& first = standings.front();
    return first.elo && other.elo ? std::abs(*first.elo - *other.elo) < 1e-6
                                  : first.overall.share() == other.overall.share();
  };
  if (std::ranges::count_if(standings, is_level) != 1) return std::nullopt;
  return standings.front().name;
}

std::string ratings_text(const MatchResults& results) {
  std::vector<PlayerStanding> standings = standings_of(results);
  std::vector<Row> rows = {{"", "player", "Elo", "±", "games", "score", ""}};
  bool all_rated = true;
  for (PlayerStanding& standing : standings) {
    all_rated = all_rated && standing.elo;
    rows[0].push_back(fmt::format("vs {}", rows.size()));
    Row row = {std::to_string(rows.size()),
               standing.name,
               standing.elo ? fmt::format("{:+.1f}", *standing.elo) : "undefined",
               standing.elo95 ? fmt::format("{:.1f}", *standing.elo95) : "undefined",
               with_commas(standing.overall.games),
               standing.overall.text(),
               ""};
    for (const PlayerStanding& opponent : standings)
      row.push_back(standing.against[opponent.name].text());
    rows.push_back(std::move(row));
  }
  return "Ratings relative to their mean, with 95% intervals, and the crosstable\n" +
         table(rows, "><>") +
         (all_rated
              ? ""
              : "A player who won or lost every game against the rated ones has no rating.\n");
}

}  // namespace spar
