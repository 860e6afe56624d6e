#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/text/summary.h"
#include "cli/text/table.h"
#include "coordinator/figures.h"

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

struct Standing {
  std::string name;
  const Json* rating = nullptr;
  Score overall;
  std::map<std::string, Score> against;
};

// Best first. Those without a rating go above or below the rest, by their score.
std::vector<Standing> standings_of(const Json& summary) {
  std::vector<Standing> standings;
  for (const Json& rating : summary.at("ratings")) {
    standings.push_back({.name = rating.at("name"), .rating = &rating});
  }
  for (const Json& match : summary.at("matches")) {
    for (const int seat : {0, 1}) {
      const auto names = match.at("players").get<std::vector<std::string>>();
      Standing& standing = *std::ranges::find(standings, names[seat], &Standing::name);
      const Score score{.points = match.at(seat == 0 ? "wins" : "losses").get<double>() +
                                  (match.at("draws").get<double>() / 2),
                        .games = match.at("games")};
      standing.against[names[1 - seat]] = score;
      standing.overall.points += score.points;
      standing.overall.games += score.games;
    }
  }
  std::ranges::stable_sort(standings, std::greater(), [](const Standing& standing) {
    const Json& elo = standing.rating->at("elo");
    return elo.is_null() ? 1e9 * (standing.overall.share() - 0.5) : elo.get<double>();
  });
  return standings;
}

}  // namespace

std::string ratings_text(const Json& summary) {
  std::vector<Standing> standings = standings_of(summary);
  std::vector<Row> rows = {{"", "player", "Elo", "±", "games", "score", ""}};
  bool all_rated = true;
  for (Standing& standing : standings) {
    const Json& elo = standing.rating->at("elo");
    const Json& elo95 = standing.rating->at("elo95");
    all_rated = all_rated && !elo.is_null();
    rows[0].push_back(fmt::format("vs {}", rows.size()));
    Row row = {std::to_string(rows.size()),
               standing.name,
               elo.is_null() ? "undefined" : fmt::format("{:+.1f}", elo.get<double>()),
               elo95.is_null() ? "undefined" : fmt::format("{:.1f}", elo95.get<double>()),
               with_commas(standing.overall.games),
               standing.overall.text(),
               ""};
    for (const Standing& opponent : standings)
      row.push_back(standing.against[opponent.name].text());
    rows.push_back(std::move(row));
  }
  return "Ratings about their mean, with 95% intervals, and the crosstable\n" + table(rows, "><>") +
         (all_rated ? ""
                    : "A rating is undefined if all games against the rated were won, or lost.\n");
}

}  // namespace spar
