#include <fmt/core.h>

#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/runs/run_source.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/runs/summary_text.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/json_fields.h"
#include "coordinator/views/table.h"

namespace spar {
namespace {

Row run_row(const RunStatus& status) {
  std::string games = with_commas(status.games);
  if (!status.finished && status.planned_games) games += "/" + with_commas(*status.planned_games);
  std::string result = headline(status);
  if (status.games == 0 && !status.problems.empty()) result = "no worker could play it";
  if (status.suspect_games > 0) result += " (in doubt)";
  if (status.outdated) result += " (outdated)";
  return {std::to_string(status.run),
          status.name.value_or(""),
          status.kind,
          status.game,
          std::string(name_of(status.state)),
          games,
          status.started.substr(0, 10) + " " + status.started.substr(11, 8),
          result};
}

std::string runs_text(std::span<const RunStatus> runs) {
  if (runs.empty()) return "The store has no runs.\n";
  std::vector<Row> rows = {
      {"run", "name", "kind", "game", "state", "games", "started (UTC)", "result"}};
  std::ranges::transform(runs, std::back_inserter(rows), run_row);
  return table(rows, "><<<<><");
}

std::string workers_text(std::span<const WorkerStatus> workers) {
  constexpr std::size_t kMostShown = 20;
  std::int64_t cores = 0;
  std::vector<Row> rows = {{"worker", "cores", "nodes/s", "games"}};
  for (const WorkerStatus& worker : workers) {
    cores += worker.cores;
    rows.push_back({worker.worker, with_commas(worker.cores),
                    worker.nodes_per_second ? with_commas(*worker.nodes_per_second) : "",
                    with_commas(worker.games),
                    worker.building ? "building " + *worker.building : ""});
  }
  return fmt::format("\n{} with {}\n{}", counted(std::ssize(workers), "worker"),
                     counted(cores, "core"),
                     workers.empty() || workers.size() > kMostShown ? "" : table(rows, "<>>><"));
}

void status(const Arguments& arguments) {
  const auto source = run_source(arguments);
  if (arguments.has(kRunOption.name)) {
    print_status(source->status(run_of(arguments)), arguments);
  } else if (const StoreStatus all = source->status(); arguments.has(kJsonOption.name)) {
    print_json(json_of(all));
  } else {
    fmt::print("{}{}", runs_text(all.runs), all.workers ? workers_text(*all.workers) : "");
    for (const Ban& ban : all.barred)
      fmt::print("Worker {} is barred: {}\n", ban.worker_name, ban.reason);
  }
}

}  // namespace

Command status_command() {
  return {.name = "status",
          .summary = "List the runs of a store or coordinator, or show one",
          .example = "spar status latest",
          .options = joined(
              {{{.name = kRunOption.name, .help = kRunOption.help, .choices = kRunOption.choices},
                kTopOption,
                kJsonOption},
               run_source_options()}),
          .run = status};
}

}  // namespace spar
