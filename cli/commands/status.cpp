#include <ranges>

#include <fmt/core.h>

#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/runs/run_source.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/json_fields.h"
#include "coordinator/views/table.h"

namespace spar {
namespace {

constexpr Option kSearchOption{
    .name = "--search",
    .value = "WORDS",
    .help = "list the runs with these in a name, owner, branch, commit, subject or limit"};
constexpr Option kAllOption{.name = "--all", .help = "list older runs too, not only the last 20"};

Row run_row(const RunEntry& run) {
  std::string games = with_commas(run.games);
  if (run.state != RunState::kFinished && run.planned_games)
    games += "/" + with_commas(*run.planned_games);
  return {
      std::to_string(run.run),
      run.name.value_or(run.players.size() > 1 && run.players[0].commit ? run.players[0].name : ""),
      run.owner.value_or(""),
      run.kind,
      run.game,
      std::string(name_of(run.state)),
      games,
      run.started.empty() ? "" : run.started.substr(0, 10) + " " + run.started.substr(11, 5),
      run.faults > 0 ? fmt::format("{} ({})", run.result, counted(run.faults, "fault"))
                     : run.result};
}

// Older runs are shown too while they may yet play.
std::string runs_text(RunSource& source, const Arguments& arguments) {
  constexpr std::int64_t kUsuallyShown = 20;
  const RunQuery query{.search = arguments.text(kSearchOption.name),
                       .most = arguments.has(kAllOption.name) ? RunQuery::kAll : kUsuallyShown};
  auto [runs, more] = source.list(query);
  if (runs.empty()) return query.search.empty() ? "The store has no runs.\n" : "No run matches.\n";
  if (more > 0) {
    for (RunEntry& open : source.list({.search = query.search, .state = "open"}).runs) {
      if (open.run >= runs.back().run) continue;
      runs.push_back(std::move(open));
      --more;
    }
  }
  std::vector<Row> rows = {
      {"run", "name", "owner", "kind", "game", "state", "games", "started (UTC)", "result"}};
  std::ranges::transform(runs | std::views::reverse, std::back_inserter(rows), run_row);
  return table(rows, "><<<<<><") +
         (more > 0 ? fmt::format("And {}; see --search and --all.\n", counted(more, "older run"))
                   : "");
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
  const bool lists = !arguments.has(kRunOption.name) && !arguments.has(kJsonOption.name);
  if (!lists && arguments.has(kSearchOption.name))
    throw InputError("--search is for the list in text, without RUN or --json");
  if (arguments.has(kRunOption.name)) {
    print_status(source->status(run_of(arguments)), arguments);
  } else if (!lists) {
    print_json(json_of(source->status()));
  } else {
    const std::string runs = runs_text(*source, arguments);
    const auto [barred, workers] = source->fleet();
    fmt::print("{}{}", runs, workers ? workers_text(*workers) : "");
    for (const Ban& ban : barred)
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
                kSearchOption,
                kAllOption,
                kTopOption,
                kJsonOption},
               run_source_options()}),
          .run = status};
}

}  // namespace spar
