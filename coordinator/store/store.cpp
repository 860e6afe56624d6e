#include "coordinator/store/store.h"

#include <filesystem>
#include <map>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/store/packing.h"
#include "coordinator/store/schema.h"
#include "engine/input/input_error.h"

namespace spar {
namespace {

template <class... Values>
SQLite::Statement bound(SQLite::Database& database, const char* sql, const Values&... values) {
  SQLite::Statement statement(database, sql);
  SQLite::bind(statement, values...);
  return statement;
}

void bind_blob(SQLite::Statement& statement, int index, const std::string& bytes) {
  statement.bind(index, static_cast<const void*>(bytes.data()), static_cast<int>(bytes.size()));
}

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
                  .fault = query.getColumn(11).getString()};
  const auto fits = [&](const std::vector<int>& values) {
    return values.empty() || values.size() == game.scores.size();
  };
  if (game.opening_plies < 0 || !fits(game.depths) || !fits(game.milliseconds) ||
      count_turns(game.moves) != game.opening_plies + std::ssize(game.scores))
    return std::nullopt;
  return game;
}

// Finds or adds rows of `texts`. It lives within one transaction, so its memory cannot go stale.
class TextIds {
 public:
  explicit TextIds(SQLite::Database& database) : database_(&database) {}

  std::int64_t operator()(const std::string& text) {
    const auto [entry, is_new] = known_.try_emplace(text);
    if (!is_new) return entry->second;
    auto find = bound(*database_, "SELECT id FROM texts WHERE text = ?", text);
    if (find.executeStep()) return entry->second = find.getColumn(0).getInt64();
    bound(*database_, "INSERT INTO texts (text) VALUES (?)", text).exec();
    return entry->second = database_->getLastInsertRowid();
  }

 private:
  SQLite::Database* database_;
  std::map<std::string, std::int64_t> known_;
};

}  // namespace

Store::Store(const std::string& path, Access access) : path_(path) {
  constexpr int kBusyMilliseconds = 30'000;
  std::error_code ignored;
  if (access != Access::kCreate && !std::filesystem::is_regular_file(path, ignored)) {
    throw InputError({path}, "there is no store here; name one with --db");
  }
  if (std::filesystem::is_other(path, ignored)) throw InputError({path}, "a store must be a file");
  if (access != Access::kRead) lock_.emplace(path);
  // An absolute path, because SQLite gives ":memory:" and "file:..." meanings of their own. Readers
  // ask for write access too, where they may: it lets the last one tidy the write-ahead log away.
  database_ = std::make_unique<SQLite::Database>(std::filesystem::absolute(path).string(),
                                                 SQLite::OPEN_READWRITE, kBusyMilliseconds);
  const int version = schema_version(*database_, path);
  if (access != Access::kCreate && version == 0) throw InputError({path}, "the store is empty");
  // Gives the space of a deleted run back. It can only be chosen before the first table.
  if (version == 0) database_->exec("PRAGMA auto_vacuum = FULL");
  if (access != Access::kRead)
    database_->exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  migrate(*database_, version);
}

Store::~Store() = default;

void Store::transact(const std::function<void()>& work) {
  try {
    SQLite::Transaction transaction(*database_);
    work();
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    throw std::runtime_error(
        fmt::format("{}: {}; what was stored is safe, and the same command will resume from it",
                    path_, error.what()));
  }
}

std::vector<RunRow> Store::runs() const {
  auto query = bound(*database_,
                     "SELECT id, key, identity, kind, game, name, config, started "
                     "FROM runs ORDER BY started, id");
  std::vector<RunRow> rows;
  while (query.executeStep()) {
    rows.push_back({.id = query.getColumn(0).getInt64(),
                    .key = static_cast<std::uint64_t>(query.getColumn(1).getInt64()),
                    .identity = query.getColumn(2).getString(),
                    .kind = query.getColumn(3).getString(),
                    .game = query.getColumn(4).getString(),
                    .name = query.getColumn(5).getString(),
                    .config = query.getColumn(6).getString(),
                    .started = query.getColumn(7).getString()});
  }
  return rows;
}

void Store::start_run(RunRow& run) {
  if (run.id == 0) {
    bound(*database_,
          "INSERT INTO runs (key, identity, kind, game, config, summary, started) "
          "VALUES (?, ?, ?, ?, '', '{}', '')",
          static_cast<std::int64_t>(run.key), run.identity, run.kind, run.game)
        .exec();
    run.id = database_->getLastInsertRowid();
  }
  bound(*database_,
        "UPDATE runs SET name = nullif(?, ''), config = ?, "
        "started = strftime('%Y-%m-%d %H:%M:%f') WHERE id = ?",
        run.name, run.config, run.id)
      .exec();
}

void Store::set_summary(std::int64_t run, const std::string& summary) {
  bound(*database_, "UPDATE runs SET summary = ? WHERE id = ?", summary, run).exec();
}

std::string Store::summary(std::int64_t run) const {
  auto query = bound(*database_, "SELECT summary FROM runs WHERE id = ?", run);
  return query.executeStep() ? query.getColumn(0).getString() : "{}";
}

void Store::delete_run(std::int64_t run) {
  for (const char* sql : {"DELETE FROM games WHERE run = ?", "DELETE FROM batches WHERE run = ?",
                          "DELETE FROM steps WHERE run = ?", "DELETE FROM builds WHERE run = ?",
                          "DELETE FROM runs WHERE id = ?"}) {
    bound(*database_, sql, run).exec();
  }
  database_->exec(R"sql(
    DELETE FROM texts WHERE id NOT IN (
      SELECT first FROM games UNION SELECT second FROM games
      UNION SELECT position FROM games UNION SELECT ending FROM games))sql");
}

void Store::add_batch(std::int64_t run, const std::string& worker,
                      std::span<const PlayedGame> games) {
  bound(*database_, "INSERT INTO batches VALUES (?, ?, ?, ?)", run, games.front().number,
        static_cast<std::int64_t>(games.size()), worker)
      .exec();
  TextIds id_of(*database_);
  auto insert =
      bound(*database_, "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", run);
  for (const PlayedGame& game : games) {
    insert.bind(2, game.number);
    insert.bind(3, id_of(game.first));
    insert.bind(4, id_of(game.second));
    insert.bind(5, id_of(game.position));
    insert.bind(6, id_of(game.ending));
    insert.bind(7, half_points(game.result, kFirst));
    insert.bind(8, game.opening_plies);
    bind_blob(insert, 9, pack_moves(game.moves));
    bind_blob(insert, 10, pack_scores(game.scores));
    bind_blob(insert, 11, pack_scores(game.depths));
    bind_blob(insert, 12, pack_scores(game.milliseconds));
    insert.bind(13, game.fault);
    insert.exec();
    insert.reset();
  }
}

std::vector<Range> Store::batches(std::int64_t run) const {
  auto query = bound(*database_,
                     "SELECT first_game, first_game + games FROM batches WHERE run = ? "
                     "ORDER BY first_game",
                     run);
  std::vector<Range> ranges;
  while (query.executeStep()) {
    ranges.push_back(
        {.first = query.getColumn(0).getInt64(), .end = query.getColumn(1).getInt64()});
  }
  return ranges;
}

void Store::read_games(std::int64_t run, Range range,
                       const std::function<bool(const PlayedGame&)>& visit) const {
  auto query = bound(*database_, R"sql(
    SELECT number, f.text, s.text, p.text, moves, opening_plies, scores, result, e.text,
      depths, milliseconds, fault
    FROM games
      CROSS JOIN texts f ON f.id = first CROSS JOIN texts s ON s.id = second
      CROSS JOIN texts p ON p.id = position CROSS JOIN texts e ON e.id = ending
    WHERE run = ? AND number >= ? AND number < ? AND result BETWEEN 0 AND 2
    ORDER BY number)sql",
                     run, range.first, range.end);
  for (std::int64_t number = range.first; number < range.end; ++number) {
    const auto game = query.executeStep() ? game_of_row(query) : std::nullopt;
    if (!game || game->number != number) {
      throw std::runtime_error(fmt::format(
          "{}: the store is damaged: game {} of run {} is missing or broken", path_, number, run));
    }
    if (!visit(*game)) return;
  }
}

void Store::add_step(std::int64_t run, const Step& step) {
  bound(*database_, "INSERT INTO steps VALUES (?, ?, ?)", run, step.games,
        nlohmann::json(step.weights).dump())
      .exec();
}

std::vector<Step> Store::steps(std::int64_t run) const {
  auto query =
      bound(*database_, "SELECT games, weights FROM steps WHERE run = ? ORDER BY games", run);
  std::vector<Step> steps;
  while (query.executeStep()) {
    steps.push_back(
        {.games = query.getColumn(0).getInt64(),
         .weights =
             nlohmann::json::parse(query.getColumn(1).getString()).get<std::vector<double>>()});
  }
  return steps;
}

std::string Store::agree_on_build(std::int64_t run, const std::string& build,
                                  const std::string& stamp) {
  bound(*database_, "INSERT OR IGNORE INTO builds VALUES (?, ?, ?)", run, build, stamp).exec();
  return stamp_of(run, build).value_or(stamp);
}

std::optional<std::string> Store::stamp_of(std::int64_t run, const std::string& build) const {
  auto query =
      bound(*database_, "SELECT stamp FROM builds WHERE run = ? AND build = ?", run, build);
  return query.executeStep() ? std::optional(query.getColumn(0).getString()) : std::nullopt;
}

}  // namespace spar
