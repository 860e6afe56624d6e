#include <spdlog/spdlog.h>

#include "cli/arguments/cores.h"
#include "cli/arguments/engine_options.h"
#include "cli/arguments/network.h"
#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/runs/local_cluster.h"
#include "cli/runs/signals.h"
#include "coordinator/views/figures.h"

namespace spar {
namespace {

void serve(const Arguments& arguments) {
  const int cores = arguments.integer("--cores", 0, kMostCores).value_or(0);
  const EngineList listed = listed_engines(arguments);
  LocalCluster cluster(arguments, listed, kUsualAddress, cores);
  catch_stop_signals();
  spdlog::info("serving {}, with {} to resume", printable(store_path(arguments)),
               counted(cluster.coordinator().queue().add_queued_runs(), "run"));
  cluster.announce();
  if (cores > 0) cluster.start_own_worker(listed);
  while (!stop_signalled()) cluster.serve(std::chrono::milliseconds(50));
  cluster.wind_down();
  spdlog::info("stopped; the same command resumes its runs");
}

}  // namespace

Command serve_command() {
  return {.name = "serve",
          .summary = "Run a long-lived coordinator with a queue of runs",
          .example = "spar serve --listen 127.0.0.1:7727 --web 127.0.0.1:7728",
          .options = joined(
              {{{.name = "--cores", .value = "N", .help = "cores to play on here (default: none)"}},
               LocalCluster::options()}),
          .run = serve};
}

}  // namespace spar
