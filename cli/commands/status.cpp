#include <algorithm>

#include <fmt/core.h>

#include "cli/command.h"
#include "cli/store_options.h"
#include "cli/text/figures.h"
#include "cli/text/summary.h"
#include "cli/text/table.h"
#include "coordinator/store/stored_run.h"

namespace spar {
namespace {

// A store has one writer, and it plays the run that was started last.
Json status_of(const Store& store, const RunRow& row, bool is_being_played) {
  Json summary = StoredRun(store, row).summary();
  summary["state"] = is_being_played ? "running" : "stopped";
  if (!summary.at("failure").is_null()) summary["state"] = "failed";
  if (summary.at("finished").get<bool>()) summary["state"] = "finished";
  summary["started"] = row.started.substr(0, row.started.find('.'));
  return summary;
}

Row row_of(const Json& status) {
  std::string games = with_commas(status.at("games"));
  if (status.at("state") != "finished" && !status.at("planned_games").is_null()) {
    games += "/" + with_commas(status.at("planned_games"));
  }
  return {status.at("run").dump(), status.at("name").is_null() ? "" : status.at("name"),
          status.at("kind"),       status.at("game"),
          status.at("state"),      games,
          status.at("started"),    headline(status)};
}

void status(const Arguments& arguments) {
  const std::string path = store_path(arguments);
  const bool has_writer = WriterLock::is_held(path);
  const Store store(path, Store::Access::kRead);
  std::vector<RunRow> runs = store.runs();
  const std::int64_t being_played = has_writer && !runs.empty() ? runs.back().id : 0;

  if (arguments.has(kRunOption.name)) {
    const RunRow row = find_run(store, arguments.text(kRunOption.name));
    print_summary(status_of(store, row, row.id == being_played), arguments);
    return;
  }
  std::ranges::sort(runs, {}, &RunRow::id);
  Json listed = Json::array();
  std::vector<Row> rows = {
      {"run", "name", "kind", "game", "state", "games", "started (UTC)", "result"}};
  for (const RunRow& row : runs) {
    Json summary = status_of(store, row, row.id == being_played);
    // These can run to megabytes.
    summary.erase("lines");
    summary.erase("transpositions");
    rows.push_back(row_of(summary));
    listed.push_back(std::move(summary));
  }
  if (arguments.has(kJsonOption.name)) {
    fmt::print("{}\n", Json{{"runs", listed}}.dump());
  } else {
    fmt::print("{}", runs.empty() ? "The store has no runs.\n" : table(rows, "><<<<><"));
  }
}

}  // namespace

Command status_command() {
  return {.name = "status",
          .summary = "List the runs of a store, or show one",
          .example = "spar status latest",
          .options = {{.name = kRunOption.name, .help = kRunOption.help},
                      kStoreOption,
                      kTopOption,
                      kJsonOption},
          .run = status};
}

}  // namespace spar
