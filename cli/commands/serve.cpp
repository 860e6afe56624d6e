#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "cli/coordinator.h"
#include "cli/cores.h"
#include "cli/engine_options.h"
#include "cli/signals.h"
#include "cli/store_options.h"
#include "coordinator/figures.h"

namespace spar {
namespace {

void serve(const Arguments& arguments) {
  const int cores = arguments.integer("--cores", 0, kMostCores).value_or(0);
  const EngineList listed = listed_engines(arguments);
  Coordinator coordinator(arguments, listed, true);
  catch_stop_signals();
  spdlog::info("serving {}, with {} to go on with", printable(store_path(arguments)),
               counted(std::ssize(coordinator.queue().schedulers()), "run"));
  coordinator.announce();
  if (cores > 0) coordinator.start_own_worker(cores, listed);
  while (!stop_signalled()) coordinator.serve(std::chrono::milliseconds(50));
  coordinator.wind_down();
  spdlog::info("stopped; the same command goes on with its runs");
}

}  // namespace

Command serve_command() {
  return {.name = "serve",
          .summary = "Be a lasting coordinator, with a queue of submitted runs",
          .example = "spar serve --listen 127.0.0.1:7727 --web 127.0.0.1:7728",
          .options = joined(
              {{{.name = "--cores", .value = "N", .help = "cores to play on here (default: none)"}},
               Coordinator::options()}),
          .run = serve};
}

}  // namespace spar
