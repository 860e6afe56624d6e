// Where the runs of a store stand.
#include "coordinator/runs/identity.h"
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
    const StoredRun run(store, row);
    status = run.status(has_writer);
    if (auto* table = std::any_cast<OpeningTable>(&status.results))
      table->list_lines(run.tree().moves_from, *run.game());
  });
  return status;
}

StoreStatus store_status(const Store& store, bool has_writer) {
  std::vector<RunRow> runs = store.runs();
  std::ranges::sort(runs, {}, &RunRow::id);
  StoreStatus status{.barred = store.bans()};
  for (const RunRow& row : runs) status.runs.push_back(StoredRun(store, row).status(has_writer));
  return status;
}

}  // namespace spar
