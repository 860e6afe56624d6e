#include <spdlog/spdlog.h>

#include "cli/arguments/cores.h"
#include "cli/arguments/engine_options.h"
#include "cli/arguments/network.h"
#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/runs/local_cluster.h"
#include "cli/runs/signals.h"
#include "coordinator/runs/load_config.h"
#include "coordinator/views/figures.h"

namespace spar {
namespace {

// They are read again for each test, so that a change needs no restart.
std::vector<std::string> checked_presets(const Arguments& arguments) {
  std::vector<std::string> presets = arguments.all("--preset");
  if (!presets.empty() && !arguments.has(kWebOption.name))
    throw InputError("--preset offers a file on the dashboard, so it needs --web");
  const std::array<std::string, 2> any = {"engine@patch", "engine@main"};
  for (const std::string& preset : presets) pack_test(any, preset, "");
  return presets;
}

void serve(const Arguments& arguments) {
  const int cores = arguments.integer("--cores", 0, kMostCores).value_or(0);
  const EngineList listed = listed_engines(arguments);
  LocalCluster cluster(arguments, listed, kUsualAddress, cores, checked_presets(arguments));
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
              {{{.name = "--cores", .value = "N", .help = "cores to play on here (default: none)"},
                {.name = "--preset",
                 .value = "FILE",
                 .help = "offer it on the dashboard, to start tests with; may be repeated",
                 .repeats = true}},
               LocalCluster::options()}),
          .run = serve};
}

}  // namespace spar
