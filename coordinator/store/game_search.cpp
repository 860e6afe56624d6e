// The part of the store that finds games, and the faults of workers.
#include <fmt/core.h>

#include "coordinator/store/sql.h"
#include "coordinator/store/store.h"

namespace spar {

std::vector<std::int64_t> Store::search_games(std::int64_t run, const GameQuery& query, Range range,
                                              std::int64_t most) const {
  std::string tests;
  if (!query.player.empty()) tests += " AND (first_id = {player} OR second_id = {player})";
  if (!query.ending.empty()) tests += " AND ending_id = (SELECT id FROM texts WHERE text = ?5)";
  if (!query.result.empty()) {
    constexpr std::array<const char*, kResultFilters.size()> kTests = {
        "result = 2", "result = 0", "result = 1",
        "{player} = CASE result WHEN 2 THEN first_id WHEN 0 THEN second_id END",
        "{player} = CASE result WHEN 0 THEN first_id WHEN 2 THEN second_id END"};
    tests.append(" AND ").append(
        kTests.at(std::ranges::find(kResultFilters, query.result) - kResultFilters.begin()));
  }
  const std::string sql = fmt::format(
      "SELECT number FROM {} WHERE run = ?1 AND number >= ?2 AND number < ?3 {} ORDER BY number "
      "LIMIT ?6",
      query.is_fault ? "faults CROSS JOIN games USING (run, number)" : "games",
      fmt::format(fmt::runtime(tests),
                  fmt::arg("player", "(SELECT id FROM texts WHERE text = ?4)")));
  return column_of<std::int64_t>(bound(*database_, sql.c_str(), run, range.first, range.end,
                                       query.player, query.ending, most));
}

std::string Store::worker_of(std::int64_t run, std::int64_t game) const {
  auto query =
      bound(*database_,
            "SELECT worker FROM batches WHERE run = ? AND first_game <= ? ORDER BY first_game DESC",
            run, game);
  return query.executeStep() ? query.getColumn(0).getString() : "";
}

std::vector<std::string> Store::texts_in(std::int64_t run, GameText text, Range range) const {
  const std::string sql = fmt::format(
      R"sql(
    WITH some AS (SELECT first_id, second_id, ending_id FROM games
                  WHERE run = ? AND number >= ? AND number < ?)
    SELECT text FROM texts WHERE id IN ({}))sql",
      text == GameText::kEnding ? "SELECT ending_id FROM some"
                                : "SELECT first_id FROM some UNION SELECT second_id FROM some");
  return column_of<std::string>(bound(*database_, sql.c_str(), run, range.first, range.end));
}

std::map<std::string, std::int64_t> Store::faults_by_worker() const {
  auto query = bound(*database_, R"sql(
    SELECT worker, count(*) FROM faults CROSS JOIN listing USING (run) WHERE number < games
    GROUP BY worker)sql");
  std::map<std::string, std::int64_t> faults;
  while (query.executeStep())
    faults[query.getColumn(0).getString()] = query.getColumn(1).getInt64();
  return faults;
}

std::vector<GameOfRun> Store::faults_on(const std::string& machine, Range places) const {
  auto query = bound(*database_, R"sql(
    SELECT run, number FROM faults CROSS JOIN listing USING (run)
    WHERE number < games AND instr(worker || ':', ? || ':') = 1
    ORDER BY run DESC, number DESC LIMIT ? OFFSET ?)sql",
                     machine, places.size(), places.first);
  std::vector<GameOfRun> games;
  while (query.executeStep())
    games.push_back({query.getColumn(0).getInt64(), query.getColumn(1).getInt64()});
  return games;
}

}  // namespace spar
