#include "coordinator/api/http/pairings_json.h"

#include <array>
#include <map>

#include <nlohmann/json.hpp>

namespace spar {
namespace {

// For each player, its half-points and games against each one before it.
Json crosstable_json(const MatchResults& results) {
  std::map<std::string_view, std::size_t> places;
  std::vector<std::vector<std::array<std::int64_t, 2>>> rows;
  for (const PlayerRating& player : results.ratings) {
    places[player.name] = rows.size();
    rows.emplace_back(rows.size());
  }
  for (const MatchPairing& pairing : results.pairings) {
    const std::size_t a = places.at(pairing.players[0]);
    const std::size_t b = places.at(pairing.players[1]);
    const std::int64_t wins = a > b ? pairing.wins : pairing.losses;
    rows[std::max(a, b)][std::min(a, b)] = {(2 * wins) + pairing.draws, pairing.games()};
  }
  return rows;
}

}  // namespace

Json pairings_in_sum(const MatchResults& results) {
  std::map<std::string, std::int64_t> endings;
  double first_points = 0;
  double games = 0;
  for (const MatchPairing& pairing : results.pairings) {
    for (const auto& [ending, count] : pairing.endings) endings[ending] += count;
    const double known = pairing.first_score ? static_cast<double>(pairing.games()) : 0;
    first_points += pairing.first_score.value_or(0) * known;
    games += known;
  }
  return {{"crosstable", results.pairings.size() > 1 ? crosstable_json(results) : Json::array()},
          {"endings", endings},
          {"first_score", games > 0 ? Json(first_points / games) : Json()}};
}

}  // namespace spar
