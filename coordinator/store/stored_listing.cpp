// The part of the store that finds runs, without reading the configs and summaries of the others.
#include <fmt/core.h>

#include "coordinator/store/sql.h"
#include "coordinator/store/store.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/words.h"

namespace spar {
namespace {

// As StoredRun::status has it. ?1 is whether the store has a writer.
constexpr const char* kListedState = R"sql(CASE
  WHEN finished THEN 'finished' WHEN failed THEN 'failed' WHEN state != 'running' THEN state
  WHEN NOT ?1 THEN iif(run IN (SELECT run FROM submissions), 'queued', 'stopped')
  WHEN blocked THEN 'blocked' ELSE 'running' END)sql";

constexpr const char* kRunRows = R"sql(
  SELECT id, key, identity, kind, game, name, config, started, state,
    id IN (SELECT run FROM submissions), created, owner
  FROM runs WHERE id IN ({}) ORDER BY started, id)sql";

std::vector<RunRow> run_rows_of(SQLite::Statement query) {
  std::vector<RunRow> rows;
  while (query.executeStep()) {
    rows.push_back({.id = query.getColumn(0).getInt64(),
                    .key = static_cast<std::uint64_t>(query.getColumn(1).getInt64()),
                    .identity = query.getColumn(2).getString(),
                    .kind = query.getColumn(3).getString(),
                    .game = query.getColumn(4).getString(),
                    .name = query.getColumn(5).getString(),
                    .config = query.getColumn(6).getString(),
                    .owner = query.getColumn(11).getString(),
                    .created = query.getColumn(10).getString(),
                    .started = query.getColumn(7).getString(),
                    .state = static_cast<RunState>(
                        find_name("state", query.getColumn(8).getString(), kRunStates)),
                    .is_submitted = query.getColumn(9).getInt() != 0});
  }
  return rows;
}

// As a JSON list.
std::string search_words(const std::string& search) {
  constexpr std::size_t kMostWords = 100;
  Json words = Json::array();
  for (const std::string_view word : split_words(search)) words.push_back(lower_case(word));
  if (words.size() > kMostWords)
    throw InputError(fmt::format("a search has at most {} words", kMostWords));
  return json_text(words);
}

}  // namespace

std::optional<RunRow> Store::run(std::int64_t id) const {
  require_unchanged();
  auto rows = run_rows_of(bound(*database_, fmt::format(kRunRows, "?").c_str(), id));
  return rows.empty() ? std::nullopt : std::optional(std::move(rows[0]));
}

std::pair<std::string, std::string> Store::outline(std::int64_t id) const {
  auto query = bound(*database_, R"sql(
    SELECT json_replace(json_remove(config, '$.tune.parameters'),
        '$.players[0].options', json('{}'), '$.players[1].options', json('{}')),
      CASE WHEN json_array_length(summary, '$.matches') > 2
          AND json_extract(summary, '$.matches[0].sprt') IS NULL
          AND NOT EXISTS (SELECT 1 FROM json_each(summary, '$.ratings')
                          WHERE json_extract(value, '$.elo') IS NULL)
        THEN json_replace(summary, '$.matches', json_extract(summary, '$.matches[0]', '$.matches[1]'))
        ELSE json_remove(summary, '$.weights', '$.start_weights', '$.parameters') END
    FROM runs WHERE id = ? AND json_valid(config) AND json_valid(summary))sql",
                     id);
  if (!query.executeStep()) return {};
  return {query.getColumn(0).getString(), query.getColumn(1).getString()};
}

std::vector<RunRow> Store::runs(const RunPattern& pattern) const {
  require_unchanged();
  const std::string sql = fmt::format(kRunRows, R"sql(
    SELECT run FROM listing
    WHERE ?1 IN ('', name) AND ?2 IN ('', identity) AND (?3 = '' OR kind = ?3 AND identity != '')
      AND ?4 IN ('', game) AND ?5 IN (0, after) AND (NOT ?6 OR state = 'queued')
    ORDER BY started DESC, run DESC LIMIT ?7)sql");
  return run_rows_of(bound(*database_, sql.c_str(), pattern.name, pattern.identity,
                           pattern.played_kind, pattern.game, pattern.after,
                           pattern.is_queued ? 1 : 0, pattern.latest));
}

std::vector<std::int64_t> Store::run_numbers(std::int64_t after, std::int64_t most) const {
  return column_of<std::int64_t>(
      bound(*database_, "SELECT run FROM listing WHERE run > ? ORDER BY run LIMIT ?", after, most));
}

std::vector<std::string> Store::run_names() const {
  return column_of<std::string>(bound(*database_, R"sql(
    SELECT name FROM listing WHERE name NOT NULL GROUP BY name ORDER BY max(started) DESC)sql"));
}

// A run may be written #12, and a limit 10,000.
std::vector<std::int64_t> Store::search_runs(const RunQuery& query, bool has_writer) const {
  const std::string sql = fmt::format(R"sql(
    WITH sought AS MATERIALIZED (SELECT value AS word, replace(value, ',', '') AS digits FROM json_each(?2))
    SELECT run FROM listing
    WHERE run < ?3 AND ?4 IN ('', kind) AND ?5 IN ('', game) AND ?6 IN ('', owner)
      AND ?7 IN ('', verdict) AND (NOT ?8 OR faults > 0)
      AND (?9 = '' OR ?9 IN ({0}, iif({0} IN ('finished', 'failed', 'stopped'), 'ended', 'open')))
      AND NOT EXISTS (SELECT 1 FROM sought WHERE NOT instr(words, word) AND word != '#' || run
                        AND word != CAST(run AS TEXT) AND (digits = word OR NOT instr(words, digits)))
    ORDER BY run DESC)sql",
                                      kListedState);
  return column_of<std::int64_t>(bound(
      *database_, sql.c_str(), has_writer ? 1 : 0, search_words(query.search), query.before,
      query.kind, query.game, query.owner, query.verdict, query.has_faults ? 1 : 0, query.state));
}

std::optional<std::string> Store::verdict(std::int64_t run) const {
  auto query =
      bound(*database_, "SELECT verdict FROM listing WHERE run = ? AND verdict NOT NULL", run);
  return query.executeStep() ? std::optional(query.getColumn(0).getString()) : std::nullopt;
}

StoreTotals Store::totals(bool has_writer) const {
  const std::string sql = fmt::format(R"sql(
    SELECT count(*), sum(games), sum({0} = 'running'),
      total(games_per_second) FILTER (WHERE {0} = 'running'),
      json_group_array(DISTINCT game), json_group_array(DISTINCT owner) FILTER (WHERE owner NOT NULL)
    FROM listing)sql",
                                      kListedState);
  auto query = bound(*database_, sql.c_str(), has_writer ? 1 : 0);
  query.executeStep();
  const auto sorted = [&](int column) {
    auto names = Json::parse(query.getColumn(column).getString()).get<std::vector<std::string>>();
    std::ranges::sort(names);
    return names;
  };
  return {.runs = query.getColumn(0).getInt64(),
          .games = query.getColumn(1).getInt64(),
          .running = query.getColumn(2).getInt64(),
          .games_per_second = query.getColumn(3).getDouble(),
          .game_names = sorted(4),
          .owners = sorted(5)};
}

// A run that is rolled back gets a new key.
std::string Store::stamp_of_matches() const {
  return database_
      ->execAndGet(R"sql(
        SELECT json_array(count(*), max(run), sum(games), total(key), (SELECT count(*) FROM barred))
        FROM listing WHERE kind = 'match')sql")
      .getString();
}

}  // namespace spar
