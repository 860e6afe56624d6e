#include "coordinator/store/store.h"

#include "coordinator/store/schema.h"
#include "coordinator/store/sql.h"
#include "coordinator/views/json_fields.h"

namespace spar {
namespace {

const char* detail_name(Detail detail) {
  return detail == Detail::kOpenings ? "openings" : "history";
}

}  // namespace

void Store::start_run(RunRow& run) {
  if (run.id == 0) {
    execute(
        *database_,
        "INSERT INTO runs (key, identity, kind, game, config, summary, created, started, state, "
        "nodes_per_second, owner) VALUES (?, ?, ?, ?, '', '{}', strftime('%Y-%m-%dT%H:%M:%fZ'), "
        "'', "
        "'stopped', 0, nullif(?, ''))",
        run.key, run.identity, run.kind, run.game, run.owner);
    run.id = database_->getLastInsertRowid();
  }
  execute(*database_,
          "UPDATE runs SET name = nullif(?, ''), config = ?, "
          "started = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE id = ?",
          run.name, run.config, run.id);
}

void Store::set_summary(std::int64_t run, const std::string& summary) {
  execute(*database_, "UPDATE runs SET summary = ? WHERE id = ?", summary, run);
}

void Store::reopen(std::int64_t run) {
  execute(*database_, R"sql(
    UPDATE runs SET summary = json_remove(summary, '$.finished', '$.failure', '$.next_run')
    WHERE id = ? AND json_valid(summary))sql",
          run);
}

std::string Store::summary(std::int64_t run) const {
  auto query = bound(*database_, "SELECT summary FROM runs WHERE id = ?", run);
  return query.executeStep() ? query.getColumn(0).getString() : "{}";
}

std::string Store::detail(std::int64_t run, Detail detail) const {
  auto query = bound(*database_, "SELECT json FROM details WHERE run = ? AND name = ?", run,
                     detail_name(detail));
  return query.executeStep() ? query.getColumn(0).getString() : "null";
}

void Store::set_detail(std::int64_t run, Detail detail, const std::string& json) {
  execute(*database_, "REPLACE INTO details VALUES (?, ?, ?)", run, detail_name(detail), json);
}

void Store::set_state(std::int64_t run, RunState state) {
  execute(*database_, "UPDATE runs SET state = ? WHERE id = ?", std::string(name_of(state)), run);
}

void Store::release_runs() {
  database_->exec(R"sql(
    UPDATE runs SET state = iif(id IN (SELECT run FROM submissions), 'queued', 'stopped')
    WHERE id IN (SELECT run FROM listing WHERE state = 'running'))sql");
}

void Store::set_key(std::int64_t run, std::uint64_t key) {
  execute(*database_, "UPDATE runs SET key = ? WHERE id = ?", key, run);
}

void Store::delete_run(std::int64_t run) {
  transact_even_if_full([&] {
    if (delete_if_older(*database_, run)) return;
    set_submission(run, nullptr);
    drop_analyses_from(run, 0);
    drop_tree(run);
    drop_games_from(run, 0);
    for (const char* sql : {R"sql(UPDATE runs SET summary = json_remove(summary, '$.next_run')
                                  WHERE id = (SELECT after FROM listing WHERE run = ?1) AND
                                    iif(json_valid(summary), json_extract(summary, '$.next_run'), 0) = ?1)sql",
                            "DELETE FROM steps WHERE run = ?", "DELETE FROM builds WHERE run = ?",
                            "DELETE FROM barred WHERE run = ?", "DELETE FROM details WHERE run = ?",
                            "DELETE FROM runs WHERE id = ?"}) {
      execute(*database_, sql, run);
    }
  });
  empty_log(std::chrono::milliseconds(200));
}

void Store::add_step(std::int64_t run, const Step& step) {
  execute(*database_,
          "INSERT INTO steps SELECT ?1, count(*), ?2, ?3, ?4, ?5 FROM steps WHERE run = ?1", run,
          step.games, Json(step.weights).dump(), json_of(step.weights95).dump(), step.score_scale);
}

std::vector<Step> Store::steps(std::int64_t run) const {
  auto query = bound(
      *database_,
      "SELECT games, weights, weights95, score_scale FROM steps WHERE run = ? ORDER BY number",
      run);
  std::vector<Step> steps;
  while (query.executeStep()) {
    steps.push_back(
        {.games = query.getColumn(0).getInt64(),
         .weights = Json::parse(query.getColumn(1).getString()).get<std::vector<double>>(),
         .weights95 = read_json<Intervals>(Json::parse(query.getColumn(2).getString())),
         .score_scale = query.getColumn(3).getDouble()});
  }
  return steps;
}

void Store::keep_first_steps(std::int64_t run, std::size_t steps) {
  execute(*database_, "DELETE FROM steps WHERE run = ? AND number >= ?", run, steps);
}

Speed Store::reference_speed(std::int64_t run) const {
  auto query = bound(*database_, "SELECT processor, nodes_per_second FROM runs WHERE id = ?", run);
  if (!query.executeStep()) return {};
  return {.processor = query.getColumn(0).getString(),
          .nodes_per_second = query.getColumn(1).getInt64()};
}

void Store::set_reference_speed(std::int64_t run, const Speed& speed) {
  execute(*database_, "UPDATE runs SET processor = ?, nodes_per_second = ? WHERE id = ?",
          speed.processor, speed.nodes_per_second, run);
}

std::string Store::agree_on_build(std::int64_t run, const std::string& build,
                                  const BuildRecord& record) {
  execute(*database_, "INSERT OR IGNORE INTO builds VALUES (?, ?, ?)", run, build, record.stamp);
  if (!record.commit.empty()) {
    execute(*database_, R"sql(
      INSERT OR IGNORE INTO details
      VALUES (?, 'commit of ' || ?, json_object('hash', ?, 'subject', ?, 'committed', ?)))sql",
            run, build, record.commit, record.subject, record.committed);
  }
  return stamp_of(run, build).value_or(record.stamp);
}

BuildRecords Store::builds(std::int64_t run) const {
  auto query = bound(*database_, R"sql(
    SELECT build, stamp, json_extract(json, '$.hash'), json_extract(json, '$.subject'),
      json_extract(json, '$.committed')
    FROM builds LEFT JOIN details ON details.run = builds.run AND name = 'commit of ' || build
    WHERE builds.run = ?)sql",
                     run);
  BuildRecords records;
  while (query.executeStep()) {
    records[query.getColumn(0).getString()] = {.stamp = query.getColumn(1).getString(),
                                               .commit = query.getColumn(2).getString(),
                                               .subject = query.getColumn(3).getString(),
                                               .committed = query.getColumn(4).getInt64()};
  }
  return records;
}

std::optional<std::string> Store::stamp_of(std::int64_t run, const std::string& build) const {
  auto query =
      bound(*database_, "SELECT stamp FROM builds WHERE run = ? AND build = ?", run, build);
  return query.executeStep() ? std::optional(query.getColumn(0).getString()) : std::nullopt;
}

}  // namespace spar
