#include "coordinator/store/store.h"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sqlite3.h>

#include "coordinator/json.h"
#include "coordinator/store/connection.h"
#include "coordinator/store/schema.h"
#include "coordinator/store/sql.h"
#include "engine/input/input_error.h"
#include "engine/input/names.h"

namespace spar {
namespace {

const char* name_of(Detail detail) { return detail == Detail::kOpenings ? "openings" : "history"; }

}  // namespace

Store::Store(const std::string& path, Access access, Disk disk) : path_(path) {
  std::error_code ignored;
  if (access != Access::kCreate && !std::filesystem::is_regular_file(path, ignored)) {
    throw InputError({path}, "there is no store here; name one with --db");
  }
  if (std::filesystem::is_other(path, ignored)) throw InputError({path}, "a store must be a file");
  if (access != Access::kRead) lock_.emplace(path);
  if (access == Access::kRead && is_out_of_reach(path))
    frozen_at_ = std::filesystem::last_write_time(path);
  database_ = connect(path, frozen_at_.has_value());
  const int version = schema_version(*database_, path);
  if (access != Access::kCreate && version == 0) throw InputError({path}, "the store is empty");
  try {
    // Gives the space of a deleted run back. It can only be chosen before the first table.
    if (version == 0) database_->exec("PRAGMA auto_vacuum = FULL");
    if (access != Access::kRead)
      choose_journal(*database_, path, version == 0, disk == Disk::kNetwork);
    if (is_newest(version)) return;
    // An older spar may still be writing.
    if (!lock_) lock_.emplace(path);
    migrate(*database_, version);
  } catch (const SQLite::Exception& error) {
    throw_write_failure(path, error);
  }
}

Store::~Store() = default;

void Store::transact(const std::function<void()>& work) {
  if (sqlite3_get_autocommit(database_->getHandle()) == 0) {
    work();
    return;
  }
  try {
    // One that reads before it locks would not wait for another connection.
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    work();
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    throw_write_failure(path_, error);
  }
}

void Store::read_at_once(const std::function<void()>& work) const {
  std::optional<SQLite::Transaction> reading;
  if (sqlite3_get_autocommit(database_->getHandle()) != 0) reading.emplace(*database_);
  work();
}

std::vector<RunRow> Store::runs() const {
  if (frozen_at_ && frozen_at_ != std::filesystem::last_write_time(path_))
    throw std::runtime_error(path_ +
                             ": its owner changed the store while it was being read; try again");
  auto query = bound(*database_,
                     "SELECT id, key, identity, kind, game, name, config, started, state, "
                     "id IN (SELECT run FROM submissions), created FROM runs ORDER BY started, id");
  std::vector<RunRow> rows;
  while (query.executeStep()) {
    rows.push_back({.id = query.getColumn(0).getInt64(),
                    .key = static_cast<std::uint64_t>(query.getColumn(1).getInt64()),
                    .identity = query.getColumn(2).getString(),
                    .kind = query.getColumn(3).getString(),
                    .game = query.getColumn(4).getString(),
                    .name = query.getColumn(5).getString(),
                    .config = query.getColumn(6).getString(),
                    .created = query.getColumn(10).getString(),
                    .started = query.getColumn(7).getString(),
                    .state = static_cast<RunState>(
                        find_name("state", query.getColumn(8).getString(), kRunStates)),
                    .is_submitted = query.getColumn(9).getInt() != 0});
  }
  return rows;
}

void Store::start_run(RunRow& run) {
  if (run.id == 0) {
    bound(*database_,
          "INSERT INTO runs (key, identity, kind, game, config, summary, created, started, state, "
          "nodes_per_second) VALUES (?, ?, ?, ?, '', '{}', strftime('%Y-%m-%dT%H:%M:%fZ'), '', "
          "'stopped', 0)",
          run.key, run.identity, run.kind, run.game)
        .exec();
    run.id = database_->getLastInsertRowid();
  }
  bound(*database_,
        "UPDATE runs SET name = nullif(?, ''), config = ?, "
        "started = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE id = ?",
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

std::string Store::detail(std::int64_t run, Detail detail) const {
  auto query = bound(*database_, "SELECT json FROM details WHERE run = ? AND name = ?", run,
                     name_of(detail));
  return query.executeStep() ? query.getColumn(0).getString() : "null";
}

void Store::set_detail(std::int64_t run, Detail detail, const std::string& json) {
  bound(*database_, "REPLACE INTO details VALUES (?, ?, ?)", run, name_of(detail), json).exec();
}

void Store::set_state(std::int64_t run, RunState state) {
  bound(*database_, "UPDATE runs SET state = ? WHERE id = ?",
        std::string(kRunStates.at(static_cast<std::size_t>(state))), run)
      .exec();
}

void Store::release_runs() {
  database_->exec(R"sql(
    UPDATE runs SET state = iif(id IN (SELECT run FROM submissions), 'queued', 'stopped')
    WHERE state = 'running')sql");
}

void Store::set_key(std::int64_t run, std::uint64_t key) {
  bound(*database_, "UPDATE runs SET key = ? WHERE id = ?", key, run).exec();
}

void Store::delete_run(std::int64_t run) {
  set_submission(run, nullptr);
  for (const char* sql : {"DELETE FROM games WHERE run = ?", "DELETE FROM batches WHERE run = ?",
                          "DELETE FROM steps WHERE run = ?", "DELETE FROM builds WHERE run = ?",
                          "DELETE FROM barred WHERE run = ?", "DELETE FROM details WHERE run = ?",
                          "DELETE FROM runs WHERE id = ?"}) {
    bound(*database_, sql, run).exec();
  }
  database_->exec(R"sql(
    DELETE FROM texts WHERE id NOT IN (
      SELECT first_id FROM games UNION SELECT second_id FROM games
      UNION SELECT position_id FROM games UNION SELECT ending_id FROM games))sql");
}

void Store::add_step(std::int64_t run, const Step& step) {
  bound(*database_, "INSERT INTO steps VALUES (?, ?, ?, ?)", run, step.games,
        Json(step.weights).dump(), Json(step.weights95).dump())
      .exec();
}

std::vector<Step> Store::steps(std::int64_t run) const {
  auto query = bound(
      *database_, "SELECT games, weights, weights95 FROM steps WHERE run = ? ORDER BY games", run);
  std::vector<Step> steps;
  while (query.executeStep()) {
    steps.push_back(
        {.games = query.getColumn(0).getInt64(),
         .weights = Json::parse(query.getColumn(1).getString()).get<std::vector<double>>(),
         .weights95 = Json::parse(query.getColumn(2).getString()).get<Intervals>()});
  }
  return steps;
}

void Store::keep_first_steps(std::int64_t run, std::size_t steps) {
  bound(*database_,
        "DELETE FROM steps WHERE run = ?1 AND games NOT IN "
        "(SELECT games FROM steps WHERE run = ?1 ORDER BY games LIMIT ?2)",
        run, steps)
      .exec();
}

std::int64_t Store::agree_on_speed(std::int64_t run, std::int64_t speed) {
  bound(*database_, "UPDATE runs SET nodes_per_second = ? WHERE id = ? AND nodes_per_second = 0",
        speed, run)
      .exec();
  auto query = bound(*database_, "SELECT nodes_per_second FROM runs WHERE id = ?", run);
  return query.executeStep() ? query.getColumn(0).getInt64() : speed;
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
