#include "cli/local_run.h"

#include <optional>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/background_worker.h"
#include "cli/cores.h"
#include "cli/network.h"
#include "cli/progress_line.h"
#include "cli/signals.h"
#include "cli/text/figures.h"
#include "cli/text/summary.h"
#include "coordinator/config/read_config.h"
#include "coordinator/service/server.h"
#include "coordinator/store/start_run.h"

namespace spar {
namespace {

using std::chrono::milliseconds;

void announce(const StartedRun& started, const Scheduler& scheduler, const std::string& store) {
  const std::string run = fmt::format("run {} in {}", started.row.id, printable(store));
  if (started.is_new) {
    spdlog::info("starting {}{}{}", run, started.difference.empty() ? "" : "; ",
                 started.difference);
  } else if (scheduler.run().finished()) {
    spdlog::info("{} is already finished; --fresh would play it anew", run);
  } else {
    spdlog::info("resuming {} after {}", run, counted(scheduler.games(), "game"));
  }
  for (const SharedPlayer& player : scheduler.config().players) {
    spdlog::info("{} has its weights from {}", player->name, player->weights_source);
  }
}

// Serves until the run is finished or a signal comes.
void play(Server& server, Scheduler& scheduler, const std::optional<BackgroundWorker>& local) {
  ProgressLine progress(scheduler.games(), steady_now());
  Instant published = steady_now();
  while (!scheduler.run().finished() && !stop_signalled()) {
    server.serve(scheduler, milliseconds(50));
    if (local && local->ended()) break;
    const Instant now = steady_now();
    progress.update(scheduler.run(), scheduler.games(), now);
    if (now - published >= milliseconds(1000)) {
      scheduler.publish();
      published = now;
    }
  }
  progress.erase();
}

// Lets the local worker report what it has. If the run is finished, it also gives the other
// workers time to hear so; if not, they wait for the run to resume.
void wind_down(Server& server, Scheduler& scheduler, std::optional<BackgroundWorker>& local) {
  if (local) local->stop();
  const Instant deadline = steady_now() + milliseconds(2500);
  while ((local && !local->ended()) ||
         (scheduler.run().finished() && server.has_workers() && steady_now() < deadline)) {
    server.serve(scheduler, milliseconds(2));
  }
  scheduler.publish();
}

}  // namespace

std::string store_path(const Arguments& arguments) {
  std::string path = arguments.text(kStoreOption.name, "spar.db");
  if (path.empty()) throw InputError("--db needs a file name");
  return path;
}

std::vector<Option> local_run_options() {
  return {
      {.name = "CONFIG", .help = "the run's YAML file", .required = true},
      {.name = "--set",
       .value = "PATH=VALUE",
       .help = "change a key of the config, as in limit.nodes=500; may be repeated",
       .repeats = true},
      {.name = "--cores", .value = "N", .help = "cores to play on here (default: all; 0: none)"},
      {.name = "--listen",
       .value = "HOST:PORT",
       .help = "where workers can join (default: a free port of 127.0.0.1)"},
      {.name = "--fresh", .help = "start a new run, even if the store has this one"},
      kStoreOption,
      kTokenOption,
      kJsonOption,
  };
}

Config config_of(const Arguments& arguments, std::string_view kind) {
  return load_config(arguments.text("CONFIG"), kind, arguments.all("--set"));
}

Json run_locally(const Config& config, const Arguments& arguments) {
  const Instant start = steady_now();
  const int cores = arguments.integer("--cores", 0, kMostCores).value_or(usable_cores());
  const Address address = listen_address(arguments.text("--listen", "127.0.0.1:0"));
  const std::string token = read_token(arguments);
  const std::string path = store_path(arguments);

  Server server(address.host, address.port, token);
  Store store(path, Store::Access::kWrite);
  const StartedRun started = start_run(store, config, arguments.has("--fresh"));
  Scheduler scheduler(store, started.row, config);
  announce(started, scheduler, path);

  if (!scheduler.run().finished()) {
    catch_stop_signals();
    spdlog::info("workers can join with: spar worker --connect {}", server.address());
    std::optional<BackgroundWorker> local;
    if (cores > 0) {
      local.emplace(WorkerOptions{.address = server.address(), .token = token, .cores = cores});
    }
    play(server, scheduler, local);
    wind_down(server, scheduler, local);
  }
  if (!scheduler.run().finished()) {
    spdlog::info("stopped run {} after {}; the same command{} resumes it", started.row.id,
                 counted(scheduler.games(), "game"),
                 arguments.has("--fresh") ? " without --fresh" : "");
    throw Interrupted();
  }

  Json summary = scheduler.summary();
  summary["resumed_games"] = scheduler.resumed_games();
  summary["seconds"] = std::chrono::duration<double>(steady_now() - start).count();
  return summary;
}

void print_summary(const Json& summary, const Arguments& arguments) {
  if (arguments.has(kJsonOption.name)) {
    // A path need not be UTF-8.
    fmt::print("{}\n", summary.dump(-1, ' ', false, Json::error_handler_t::replace));
  } else {
    fmt::print("{}", summary_text(summary));
  }
}

}  // namespace spar
