#include "coordinator/store/status.h"

#include <algorithm>

#include "coordinator/store/stored_run.h"

namespace spar {

Json run_status(const Store& store, const RunRow& row, bool has_writer) {
  RunState state = row.state;
  if (state == RunState::kRunning && !has_writer)
    state = row.is_submitted ? RunState::kQueued : RunState::kStopped;
  Json summary = StoredRun(store, row).summary();
  summary["state"] = kRunStates.at(static_cast<std::size_t>(state));
  if (!summary.at("failure").is_null()) summary["state"] = "failed";
  if (summary.at("finished").get<bool>()) summary["state"] = "finished";
  summary["started"] = row.started.substr(0, row.started.find('.'));
  const Json config = Json::parse(row.config);
  for (const char* key : {"priority", "share"}) summary[key] = config.at(key);
  std::int64_t suspect = 0;
  for (const Range batch : store.suspect_batches(row.id)) suspect += batch.size();
  summary["suspect_games"] = suspect;
  return summary;
}

Json store_status(const Store& store, bool has_writer) {
  std::vector<RunRow> runs = store.runs();
  std::ranges::sort(runs, {}, &RunRow::id);
  Json status = {{"runs", Json::array()}, {"barred", Json::array()}};
  for (const RunRow& row : runs) {
    Json summary = run_status(store, row, has_writer);
    // These can run to megabytes.
    summary.erase("lines");
    summary.erase("transpositions");
    status["runs"].push_back(std::move(summary));
  }
  for (const Ban& ban : store.bans()) {
    status["barred"].push_back({{"worker", ban.worker_name},
                                {"run", ban.run == 0 ? Json() : Json(ban.run)},
                                {"reason", ban.reason}});
  }
  return status;
}

}  // namespace spar
