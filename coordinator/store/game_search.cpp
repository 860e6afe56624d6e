// The part of the store that finds games, and the faults of workers.
#include <fmt/format.h>

#include "coordinator/store/sql.h"
#include "coordinator/store/store.h"
#include "engine/base/names.h"

namespace spar {

namespace {

constexpr std::int64_t kGamesInBlock = 4096;  // As `game_counts` has it.

// For `games` and `game_counts` alike. ?1 is the run, ?2 the player and ?3 the ending.
std::string game_tests(const GameQuery& query) {
  constexpr std::array<const char*, kResultFilters.size()> kResults = {
      "result = 2", "result = 0", "result = 1",
      "{0} = CASE result WHEN 2 THEN first_id WHEN 0 THEN second_id END",
      "{0} = CASE result WHEN 0 THEN first_id WHEN 2 THEN second_id END"};
  std::string tests = "run = ?1";
  if (!query.player.empty()) tests += " AND (first_id = {0} OR second_id = {0})";
  if (!query.ending.empty()) tests += " AND ending_id = (SELECT id FROM texts WHERE text = ?3)";
  if (!query.result.empty())
    tests.append(" AND ").append(kResults.at(find_name("result", query.result, kResultFilters)));
  if (query.is_fault) {
    tests += fmt::format(" AND +ending_id IN (SELECT id FROM texts WHERE text IN ('{}'))",
                         fmt::join(std::array{kByTime, kByCrash, kByHang, kByIllegalMove}, "', '"));
  }
  return fmt::format(fmt::runtime(tests), "(SELECT id FROM texts WHERE text = ?2)");
}

// `sql` has a place for those tests, and may use ?4 and ?5 for the range.
std::vector<std::int64_t> ask_of_games(SQLite::Database& database, std::string_view sql,
                                       std::int64_t run, const GameQuery& query, Range range) {
  return column_of<std::int64_t>(bound(database,
                                       fmt::format(fmt::runtime(sql), game_tests(query)).c_str(),
                                       run, query.player, query.ending, range.first, range.end));
}

std::vector<std::int64_t> games_that_match(SQLite::Database& database, std::int64_t run,
                                           const GameQuery& query, Range range) {
  return ask_of_games(
      database,
      "SELECT number FROM games WHERE {} AND number >= ?4 AND number < ?5 ORDER BY number", run,
      query, range);
}

}  // namespace

void Store::count_games(std::int64_t run, Range range, int sign) {
  execute(*database_, R"sql(
    INSERT INTO game_counts
      SELECT run, number / ?4, first_id, second_id, ending_id, result, ?5 FROM games
      WHERE run = ?1 AND number >= ?2 AND number < ?3
    ON CONFLICT DO UPDATE SET games = games + ?5)sql",
          run, range.first, range.end, kGamesInBlock, sign);
  if (sign < 0) execute(*database_, "DELETE FROM game_counts WHERE run = ? AND games = 0", run);
}

std::vector<std::int64_t> Store::search_games(std::int64_t run, const GameQuery& query, Range range,
                                              std::int64_t most) const {
  std::vector<std::int64_t> found;
  for (const std::int64_t block :
       ask_of_games(*database_,
                    "SELECT DISTINCT block FROM game_counts WHERE {} AND block BETWEEN ?4 AND ?5 "
                    "ORDER BY block",
                    run, query, {range.first / kGamesInBlock, range.end / kGamesInBlock})) {
    const Range part{std::max(range.first, block * kGamesInBlock),
                     std::min(range.end, (block + 1) * kGamesInBlock)};
    for (const std::int64_t number : games_that_match(*database_, run, query, part)) {
      if (std::ssize(found) == most) return found;
      found.push_back(number);
    }
  }
  return found;
}

std::int64_t Store::count_matching(std::int64_t run, const GameQuery& query,
                                   std::int64_t end) const {
  const std::int64_t blocks = end / kGamesInBlock;
  return ask_of_games(*database_,
                      "SELECT sum(games) FROM game_counts WHERE {} AND block >= ?4 AND block < ?5",
                      run, query, {0, blocks})
             .at(0) +
         std::ssize(games_that_match(*database_, run, query, {blocks * kGamesInBlock, end}));
}

std::string Store::worker_of(std::int64_t run, std::int64_t game) const {
  auto query =
      bound(*database_,
            "SELECT worker FROM batches WHERE run = ? AND first_game <= ? ORDER BY first_game DESC",
            run, game);
  return query.executeStep() ? query.getColumn(0).getString() : "";
}

std::vector<std::string> Store::texts_in(std::int64_t run, GameText text) const {
  constexpr const char* kOfEndings = "SELECT ending_id FROM game_counts WHERE run = ?1";
  constexpr const char* kOfPlayers =
      "SELECT first_id FROM game_counts WHERE run = ?1 UNION SELECT second_id FROM game_counts "
      "WHERE run = ?1";
  const std::string sql =
      fmt::format("SELECT text FROM texts WHERE id IN ({}) ORDER BY text LIMIT 100",
                  text == GameText::kEnding ? kOfEndings : kOfPlayers);
  return column_of<std::string>(bound(*database_, sql.c_str(), run));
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
