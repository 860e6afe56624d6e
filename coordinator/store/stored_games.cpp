// The part of the store that holds games, who played them, and whose do not count.
#include <fmt/core.h>

#include "coordinator/store/packing.h"
#include "coordinator/store/sql.h"
#include "coordinator/store/store.h"

namespace spar {
namespace {

// Nothing if its turns and scores do not add up.
std::optional<PlayedGame> game_of_row(SQLite::Statement& query) {
  PlayedGame game{.number = query.getColumn(0).getInt64(),
                  .first = query.getColumn(1).getString(),
                  .second = query.getColumn(2).getString(),
                  .position = query.getColumn(3).getString(),
                  .moves = unpack_moves(query.getColumn(4).getString()),
                  .opening_plies = query.getColumn(5).getInt(),
                  .scores = unpack_scores(query.getColumn(6).getString()),
                  .result = static_cast<Result>(query.getColumn(7).getInt()),
                  .ending = query.getColumn(8).getString(),
                  .depths = unpack_scores(query.getColumn(9).getString()),
                  .milliseconds = unpack_scores(query.getColumn(10).getString()),
                  .fault = query.getColumn(11).getString(),
                  .clock_scale = query.getColumn(12).getDouble(),
                  .luck = query.getColumn(13).getInt()};
  const auto fits = [&](const std::vector<int>& values) {
    return values.empty() || values.size() == game.scores.size();
  };
  if (game.opening_plies < 0 || !fits(game.depths) || !fits(game.milliseconds) ||
      count_turns(game.moves) != game.plies())
    return std::nullopt;
  return game;
}

// Adds the games' uses to `texts`, and returns the ids there.
std::map<std::string_view, std::int64_t> use_texts(SQLite::Database& database,
                                                   std::span<const PlayedGame> games) {
  std::map<std::string_view, std::int64_t> texts;
  for (const PlayedGame& game : games) {
    for (const std::string* text : {&game.first, &game.second, &game.position, &game.ending})
      ++texts[*text];
  }
  auto use = bound(database, R"sql(
    INSERT INTO texts (text, uses) VALUES (?, ?)
    ON CONFLICT DO UPDATE SET uses = uses + excluded.uses RETURNING id)sql");
  for (auto& [text, uses] : texts) {
    use.bind(1, std::string(text));
    use.bind(2, uses);
    use.executeStep();
    uses = use.getColumn(0).getInt64();
    use.reset();
  }
  return texts;
}

Range range_of_row(SQLite::Statement& query) {
  return {.first = query.getColumn(0).getInt64(), .end = query.getColumn(1).getInt64()};
}

WorkerId worker_in(const SQLite::Column& column) {
  return static_cast<WorkerId>(column.getInt64());
}

}  // namespace

void Store::add_batch(std::int64_t run, const BatchRow& batch, std::span<const PlayedGame> games) {
  auto row =
      bound(*database_, "INSERT INTO batches VALUES (?, ?, ?, ?, ?, ?, ?)", run, batch.range.first,
            batch.range.size(), batch.worker_name, batch.worker, batch.is_for_audit ? 1 : 0);
  if (batch.confirmed_by) bind_value(row, 7, *batch.confirmed_by);
  row.exec();

  const auto ids = use_texts(*database_, games);
  auto insert = bound(
      *database_, "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", run);
  for (const PlayedGame& game : games) {
    insert.bind(2, game.number);
    insert.bind(3, ids.at(game.first));
    insert.bind(4, ids.at(game.second));
    insert.bind(5, ids.at(game.position));
    insert.bind(6, ids.at(game.ending));
    insert.bind(7, half_points(game.result, kFirst));
    insert.bind(8, game.opening_plies);
    bind_value(insert, 9, Blob{pack_moves(game.moves)});
    bind_value(insert, 10, Blob{pack_scores(game.scores)});
    bind_value(insert, 11, Blob{pack_scores(game.depths)});
    bind_value(insert, 12, Blob{pack_scores(game.milliseconds)});
    insert.bind(13, game.fault);
    insert.bind(14, game.clock_scale);
    insert.bind(15, game.luck);
    insert.exec();
    insert.reset();
  }
  count_games(run, batch.range, 1);
  if (std::ranges::none_of(games, is_fault, &PlayedGame::ending)) return;
  execute(
      *database_,
      "INSERT INTO faults SELECT * FROM faults_found WHERE run = ? AND number >= ? AND number < ?",
      run, batch.range.first, batch.range.end);
}

void Store::drop_games(std::int64_t run, Range range) {
  count_games(run, range, -1);
  std::map<std::int64_t, std::int64_t> uses;
  for (auto query = bound(*database_, R"sql(
         SELECT first_id, second_id, position_id, ending_id FROM games
         WHERE run = ? AND number >= ? AND number < ?)sql",
                          run, range.first, range.end);
       query.executeStep();) {
    for (int column = 0; column < query.getColumnCount(); ++column)
      ++uses[query.getColumn(column).getInt64()];
  }
  for (const char* sql : {"DELETE FROM texts WHERE id = ? AND uses = ?",
                          "UPDATE texts SET uses = uses - ?2 WHERE id = ?1"}) {
    auto release = bound(*database_, sql);
    for (const auto& [text, count] : uses) {
      release.bind(1, text);
      release.bind(2, count);
      release.exec();
      release.reset();
    }
  }
  for (const char* sql : {"DELETE FROM games WHERE run = ? AND number >= ? AND number < ?",
                          "DELETE FROM faults WHERE run = ? AND number >= ? AND number < ?"})
    execute(*database_, sql, run, range.first, range.end);
}

std::vector<BatchRow> Store::batches(std::int64_t run) const {
  auto query = bound(*database_, R"sql(
    SELECT first_game, first_game + games, worker_id, worker, for_audit,
      iif(confirmed_by IN (SELECT worker_id FROM barred WHERE run IN (0, ?1)), NULL, confirmed_by)
    FROM batches WHERE run = ?1 ORDER BY first_game)sql",
                     run);
  std::vector<BatchRow> rows;
  while (query.executeStep()) {
    rows.push_back({.range = range_of_row(query),
                    .worker = worker_in(query.getColumn(2)),
                    .worker_name = query.getColumn(3).getString(),
                    .is_for_audit = query.getColumn(4).getInt() != 0});
    if (!query.isColumnNull(5)) rows.back().confirmed_by = worker_in(query.getColumn(5));
  }
  return rows;
}

void Store::read_games(std::int64_t run, Range range,
                       const std::function<bool(const PlayedGame&)>& visit) const {
  constexpr std::int64_t kPage = 256;
  if (range.size() <= 0) return;
  auto query = bound(*database_, R"sql(
    SELECT number, f.text, s.text, p.text, moves, opening_plies, scores, result, e.text,
      depths, milliseconds, fault, clock_scale, luck
    FROM games
      CROSS JOIN texts f ON f.id = first_id CROSS JOIN texts s ON s.id = second_id
      CROSS JOIN texts p ON p.id = position_id CROSS JOIN texts e ON e.id = ending_id
    WHERE run = ? AND number >= ? AND result BETWEEN 0 AND 2
    ORDER BY number)sql",
                     run);
  std::vector<std::optional<PlayedGame>> page;
  for (std::int64_t number = range.first; number < range.end;) {
    query.bind(2, number);
    page.resize(std::min(kPage, range.end - number));
    for (auto& game : page)
      game = !query.isDone() && query.executeStep() ? game_of_row(query) : std::nullopt;
    query.reset();
    for (const auto& game : page) {
      if (!game || game->number != number) {
        throw std::runtime_error(
            fmt::format("{}: the store is damaged: game {} of run {} is missing or broken", path_,
                        number, run));
      }
      if (!visit(*game)) return;
      ++number;
    }
  }
}

void Store::confirm_batch(std::int64_t run, std::int64_t first_game, WorkerId confirmed_by) {
  execute(*database_, "UPDATE batches SET confirmed_by = ? WHERE run = ? AND first_game = ?",
          confirmed_by, run, first_game);
}

void Store::drop_games_from(std::int64_t run, std::int64_t first) {
  drop_games(run, {.first = first, .end = kAllGames.end});
  for (const char* sql :
       {"DELETE FROM batches WHERE run = ?1 AND first_game >= ?2",
        "UPDATE batches SET games = ?2 - first_game WHERE run = ?1 AND first_game + games > ?2"}) {
    execute(*database_, sql, run, first);
  }
}

void Store::add_ban(const Ban& ban) {
  execute(*database_, "INSERT OR IGNORE INTO barred VALUES (?, ?, ?, ?)", ban.worker, ban.run,
          ban.worker_name, ban.reason);
}

std::vector<Ban> Store::bans() const {
  auto query = bound(*database_, "SELECT worker_id, worker, reason, run FROM barred");
  std::vector<Ban> bans;
  while (query.executeStep()) {
    bans.push_back({.worker = worker_in(query.getColumn(0)),
                    .worker_name = query.getColumn(1).getString(),
                    .reason = query.getColumn(2).getString(),
                    .run = query.getColumn(3).getInt64()});
  }
  return bans;
}

std::vector<Range> Store::suspect_batches(std::int64_t run) const {
  if (!bound(*database_, "SELECT 1 FROM barred").executeStep()) return {};
  auto query = bound(*database_, R"sql(
    WITH suspects AS (SELECT worker_id FROM barred WHERE run IN (0, ?1))
    SELECT first_game, first_game + games FROM batches
    WHERE run = ?1 AND worker_id IN suspects AND (confirmed_by IS NULL OR confirmed_by IN suspects)
    ORDER BY first_game)sql",
                     run);
  std::vector<Range> ranges;
  while (query.executeStep()) ranges.push_back(range_of_row(query));
  return ranges;
}

void Store::drop_batch(std::int64_t run, Range batch) {
  execute(*database_, "DELETE FROM batches WHERE run = ? AND first_game = ?", run, batch.first);
  drop_games(run, batch);
}

}  // namespace spar
