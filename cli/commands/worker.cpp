#include <spdlog/spdlog.h>

#include "cli/background_worker.h"
#include "cli/command.h"
#include "cli/cores.h"
#include "cli/engine_options.h"
#include "cli/network.h"
#include "cli/signals.h"
#include "cli/text/figures.h"

namespace spar {
namespace {

void worker(const Arguments& arguments) {
  const Address address = connect_address(arguments.text("--connect"));
  const WorkerOptions options{
      .address = fmt::format("{}:{}", address.host, address.port),
      .token = read_token(arguments),
      .cores = arguments.integer("--cores", 1, kMostCores).value_or(usable_cores()),
      .engines = listed_engines(arguments),
      .cache = build_cache()};

  catch_stop_signals();
  spdlog::info("playing for {} on {}", options.address, counted(options.cores, "core"));
  BackgroundWorker playing(options);
  while (!playing.ended(std::chrono::milliseconds(50))) {
    if (stop_signalled()) playing.stop();
  }
  spdlog::info("{} after {}", stop_signalled() ? "stopped" : "the run is finished; leaving",
               counted(playing.games(), "game"));
}

}  // namespace

Command worker_command() {
  return {.name = "worker",
          .summary = "Play games for a coordinator",
          .example = "spar worker --connect 127.0.0.1:7727 --cores 4",
          .options = {{.name = "--connect",
                       .value = "HOST:PORT",
                       .help = "the coordinator's --listen address",
                       .required = true},
                      {.name = "--cores", .value = "N", .help = "cores to play on (default: all)"},
                      kEnginesOption,
                      kTokenOption},
          .run = worker};
}

}  // namespace spar
