#include "coordinator/store/status.h"

#include <algorithm>

#include "coordinator/config/identity.h"
#include "coordinator/store/stored_run.h"

namespace spar {
namespace {

std::string_view state_of(const Json& summary, const RunRow& row, bool has_writer) {
  if (summary.at("finished").get<bool>()) return "finished";
  if (!summary.at("failure").is_null()) return "failed";
  RunState state = row.state;
  if (state == RunState::kRunning && !has_writer)
    state = row.is_submitted ? RunState::kQueued : RunState::kStopped;
  return kRunStates.at(static_cast<std::size_t>(state));
}

Json status_from(Json summary, const Store& store, const RunRow& row, bool has_writer) {
  const Json rate = summary.value("games_per_second", Json());
  const Json planned = summary.at("planned_games");
  const std::string_view state = state_of(summary, row, has_writer);
  summary["state"] = state;
  summary["games_per_second"] = state == "running" ? rate : Json();
  summary["seconds_left"] = nullptr;
  if (state == "running" && rate.is_number() && rate > 0 && planned.is_number()) {
    summary["seconds_left"] =
        (planned.get<double>() - summary.at("games").get<double>()) / rate.get<double>();
  }
  summary["created"] = row.created;
  summary["started"] = row.started;
  const Json config = Json::parse(row.config);
  for (const char* key : {"priority", "share"}) summary[key] = config.at(key);
  summary["outdated"] =
      state == "finished" || state == "running" ? std::nullopt : why_outdated(config);
  std::int64_t suspect = 0;
  for (const Range batch : store.suspect_batches(row.id)) suspect += batch.size();
  summary["suspect_games"] = suspect;
  return summary;
}

}  // namespace

Json run_status(const Store& store, const RunRow& row, bool has_writer) {
  return status_from(StoredRun(store, row).whole_summary(), store, row, has_writer);
}

Json brief_status(const StoredRun& run, bool has_writer) {
  return status_from(run.summary(), run.store(), run.row(), has_writer);
}

Json store_status(const Store& store, bool has_writer) {
  std::vector<RunRow> runs = store.runs();
  std::ranges::sort(runs, {}, &RunRow::id);
  Json status = {{"runs", Json::array()}, {"barred", Json::array()}, {"workers", nullptr}};
  for (const RunRow& row : runs)
    status["runs"].push_back(brief_status(StoredRun(store, row), has_writer));
  for (const Ban& ban : store.bans()) {
    status["barred"].push_back({{"worker", ban.worker_name},
                                {"run", ban.run == 0 ? Json() : Json(ban.run)},
                                {"reason", ban.reason}});
  }
  return status;
}

}  // namespace spar
