#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/run_source.h"
#include "cli/store_options.h"
#include "cli/text/summary.h"
#include "cli/text/table.h"
#include "coordinator/figures.h"

namespace spar {
namespace {

Row row_of(const Json& status) {
  std::string games = with_commas(status.at("games"));
  if (status.at("state") != "finished" && !status.at("planned_games").is_null()) {
    games += "/" + with_commas(status.at("planned_games"));
  }
  std::string result = headline(status);
  if (status.at("games") == 0 && !status.at("problems").empty()) result = "no worker could play it";
  if (status.at("suspect_games") > 0) result += " (in doubt)";
  if (!status.at("outdated").is_null()) result += " (outdated)";
  const std::string started = status.at("started");
  return {status.at("run").dump(),
          status.at("name").is_null() ? "" : status.at("name"),
          status.at("kind"),
          status.at("game"),
          status.at("state"),
          games,
          started.substr(0, 10) + " " + started.substr(11, 8),
          result};
}

std::string runs_text(const Json& runs) {
  if (runs.empty()) return "The store has no runs.\n";
  std::vector<Row> rows = {
      {"run", "name", "kind", "game", "state", "games", "started (UTC)", "result"}};
  for (const Json& run : runs) rows.push_back(row_of(run));
  return table(rows, "><<<<><");
}

std::string workers_text(const Json& workers) {
  constexpr std::size_t kMostShown = 20;
  std::int64_t cores = 0;
  std::vector<Row> rows = {{"worker", "cores", "nodes/s", "games"}};
  for (const Json& worker : workers) {
    cores += worker.at("cores").get<std::int64_t>();
    rows.push_back(
        {worker.at("worker"), with_commas(worker.at("cores")),
         worker.at("nodes_per_second").is_null() ? "" : with_commas(worker.at("nodes_per_second")),
         with_commas(worker.at("games"))});
  }
  return fmt::format("\n{} with {}\n{}", counted(std::ssize(workers), "worker"),
                     counted(cores, "core"),
                     workers.empty() || workers.size() > kMostShown ? "" : table(rows, "<>"));
}

void status(const Arguments& arguments) {
  const Json status = run_source(arguments)->status(run_of(arguments));
  if (arguments.has(kRunOption.name) || arguments.has(kJsonOption.name)) {
    print_summary(status, arguments);
    return;
  }
  fmt::print("{}", runs_text(status.at("runs")));
  if (!status.at("workers").is_null()) fmt::print("{}", workers_text(status.at("workers")));
  for (const Json& ban : status.at("barred")) {
    fmt::print("Worker {} is barred: {}\n", ban.at("worker").get<std::string>(),
               ban.at("reason").get<std::string>());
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
