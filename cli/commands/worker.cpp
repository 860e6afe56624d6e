#include <spdlog/spdlog.h>

#include "cli/arguments/cores.h"
#include "cli/arguments/engine_options.h"
#include "cli/arguments/machine_options.h"
#include "cli/arguments/network.h"
#include "cli/commands/commands.h"
#include "cli/output/progress_line.h"
#include "cli/runs/background_worker.h"
#include "cli/runs/signals.h"
#include "coordinator/views/figures.h"

namespace spar {
namespace {

void worker(const Arguments& arguments) {
  WorkerOptions options{
      .coordinator = endpoint_of(arguments),
      .cores = arguments.integer("--cores", 1, kMostCores).value_or(usable_cores()),
      .engines = listed_engines(arguments),
      .cache = build_cache(arguments),
      .tablebases = tablebases_of(arguments)};
  options.cpus = pinned_cpus(arguments, options.cores);
  if (const auto idle = arguments.integer("--idle-exit", 1, 100'000'000))
    options.most_idle = std::chrono::seconds(*idle);

  catch_stop_signals();
  spdlog::info("playing for {} on {}",
               printable(arguments.text("--connect", arguments.text("--address-file"))),
               counted(options.cores, "core"));
  std::atomic<std::int64_t> played = 0;
  options.on_games = [&](std::int64_t games) { played += games; };
  BackgroundWorker playing(options);
  ProgressLine line(0, steady_now());
  // An idle worker has nothing to say.
  for (std::int64_t shown = 0; !playing.ended(std::chrono::milliseconds(50));) {
    if (stop_signalled()) playing.stop();
    if (const std::int64_t games = played; games > shown) {
      if (line.update([] { return Progress(); }, games, steady_now())) shown = games;
    }
  }
  line.erase();
  constexpr std::array kEnds = {"stopped", "the run is finished; leaving",
                                "there is nothing to play; leaving"};
  const auto [end, games] = playing.outcome();
  spdlog::info("{} after {}", kEnds.at(static_cast<std::size_t>(end)), counted(games, "game"));
}

}  // namespace

Command worker_command() {
  return {.name = "worker",
          .summary = "Play games for a coordinator",
          .example = "spar worker --connect 127.0.0.1:7727 --cores 4",
          .options =
              joined({connect_options(),
                      {{.name = "--cores", .value = "N", .help = "cores to play on (default: all)"},
                       kEnginesOption,
                       kCacheSizeOption,
                       kSyzygyOption,
                       kPinOption,
                       {.name = "--idle-exit",
                        .value = "SECONDS",
                        .help = "exit after this long without a game to play"}}}),
          .run = worker};
}

}  // namespace spar
