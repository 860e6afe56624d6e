// Where the runs of a store stand.
#include "coordinator/runs/identity.h"
#include "coordinator/runs/run_entry.h"
#include "coordinator/store/stored_run.h"

namespace spar {
namespace {

RunState state_of(const StoredSummary& summary, const RunRow& row, bool has_writer) {
  if (summary.finished) return RunState::kFinished;
  if (summary.failure) return RunState::kFailed;
  if (row.state != RunState::kRunning) return row.state;
  if (!has_writer) return row.is_submitted ? RunState::kQueued : RunState::kStopped;
  return summary.is_blocked ? RunState::kBlocked : RunState::kRunning;
}

}  // namespace

RunStatus StoredRun::status(bool has_writer) const {
  using enum RunState;
  const Summary& summary = summary_;
  RunStatus status{summary, state_of(summary_, row_, has_writer)};
  if (status.state == kRunning) status.games_per_second = summary_.games_per_second;
  if (status.state != kRunning && status.state != kPaused) status.building.clear();
  status.setup = setup();
  if (const double rate = status.games_per_second.value_or(0); rate > 0 && status.planned_games)
    status.seconds_left = static_cast<double>(*status.planned_games - status.games) / rate;
  if (!row_.owner.empty()) status.owner = row_.owner;
  status.created = row_.created;
  status.started = row_.started;
  status.priority = config_.priority;
  status.share = config_.share;
  if (status.state != kFinished && status.state != kRunning && status.state != kBlocked)
    status.outdated = why_outdated(Json::parse(row_.config));
  for (const Range batch : store_->suspect_batches(row_.id)) status.suspect_games += batch.size();
  return status;
}

RunStatus run_status(const Store& store, const RunRow& row, bool has_writer) {
  RunStatus status;
  store.read_at_once([&] {
    // Its state must be of the same moment as its summary.
    const StoredRun run(store, store.run(row.id).value_or(row));
    status = run.status(has_writer);
    if (auto* table = std::any_cast<OpeningTable>(&status.results))
      table->list_lines(run.tree().moves_from, *run.game());
  });
  return status;
}

std::vector<RunStatus> statuses_after(const Store& store, std::int64_t run, bool has_writer) {
  constexpr std::int64_t kFew = 50;
  std::vector<RunStatus> statuses;
  store.read_at_once([&] {
    for (const std::int64_t id : store.run_numbers(run, kFew)) {
      if (const auto row = store.run(id))
        statuses.push_back(StoredRun(store, *row).status(has_writer));
    }
  });
  return statuses;
}

RunEntry run_entry(const Store& store, const RunRow& row, bool has_writer) {
  RunEntry entry;
  try {
    const auto [config, summary] = store.outline(row.id);
    RunRow outlined = row;
    outlined.config = config;
    entry =
        entry_of(StoredRun(store, std::move(outlined), Json::parse(summary)).status(has_writer));
  } catch (const Json::exception&) {
    const StoredSummary empty = empty_summary(row);
    entry = entry_of({static_cast<const Summary&>(empty), RunState::kFailed});
    entry.result = "its row in the store is damaged";
  }
  entry.verdict = store.verdict(row.id);
  return entry;
}

RunList list_runs(const Store& store, const RunQuery& query, bool has_writer) {
  RunList list;
  store.read_at_once([&] {
    const std::vector<std::int64_t> found = store.search_runs(query, has_writer);
    list.more = std::max<std::int64_t>(std::ssize(found) - query.most, 0);
    for (const std::int64_t id : std::span(found).first(found.size() - list.more)) {
      if (const auto row = store.run(id)) list.runs.push_back(run_entry(store, *row, has_writer));
    }
  });
  return list;
}

}  // namespace spar
