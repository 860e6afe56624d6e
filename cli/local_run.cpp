#include "cli/local_run.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/background_worker.h"
#include "cli/cores.h"
#include "cli/engine_options.h"
#include "cli/network.h"
#include "cli/progress_line.h"
#include "cli/signals.h"
#include "cli/store_options.h"
#include "cli/text/figures.h"
#include "cli/try_engines.h"
#include "coordinator/config/read_config.h"
#include "coordinator/service/server.h"
#include "coordinator/store/start_run.h"
#include "engine/records/book.h"

namespace spar {
namespace {

using std::chrono::milliseconds;

void announce(const StartedRun& started, const Scheduler& scheduler, const std::string& store) {
  const std::string run = fmt::format("run {} in {}", started.row.id, printable(store));
  if (started.is_new) {
    spdlog::info("starting {}{}{}", run, started.difference.empty() ? "" : "; ",
                 started.difference);
  } else if (scheduler.stored_games() > scheduler.run().horizon()) {
    spdlog::warn(
        "{} has {} stored, and now ends after {}; raising match.games brings the rest back", run,
        counted(scheduler.stored_games(), "game"), with_commas(scheduler.games()));
  } else if (scheduler.run().finished()) {
    spdlog::info("{} is already finished; --fresh would play it anew", run);
  } else {
    spdlog::info("resuming {} after {}", run, counted(scheduler.games(), "game"));
  }
}

void describe(const Config& config) {
  const bool self_play = !std::holds_alternative<MatchSettings>(config.settings);
  for (const SharedPlayer& player : config.players) {
    if (self_play && player != config.players[0]) {
      spdlog::warn("{} plays no games: this run is self-play by the first player", player->name);
    } else {
      spdlog::info("{} plays at {}, {} {}", player->name, limit_text(player->limit),
                   player->external ? "as" : "with weights from", player->source);
    }
  }
  const Player& first = *config.players.front();
  const Player& last = *config.players.back();
  if (!self_play && config.players.size() == 2 && !first.external &&
      first.built_in == last.built_in && first.limit == last.limit && !first.limit.timed()) {
    spdlog::warn("the two players are identical, so every pair will be even");
  }
  if (const auto& book = config.start_from.book) {
    spdlog::info("the book has {}{}", counted(static_cast<std::int64_t>(book->size()), "opening"),
                 book->duplicates() > 0
                     ? ", after dropping " + counted(book->duplicates(), "duplicate")
                     : "");
  }
}

void describe_tune(const TuneSettings& tune, int games_at_once) {
  spdlog::info("tuning {} by {}", counted(std::ssize(tune.parameters), "parameter"),
               tune.method_name());
  for (const std::string& key : tune.unused_keys)
    spdlog::warn("{} is not used: it means nothing to the method {}", key, tune.method_name());
  if (!tune.left_out.empty()) {
    spdlog::warn("these are not tuned, and keep the player's own value rather than their start: {}",
                 fmt::join(tune.left_out, ", "));
  }
  if (tune.pairs == 0) return;
  if (tune.window < games_at_once) {
    spdlog::warn("tune.window lets only {} be played at once, which leaves cores idle",
                 counted(tune.window, "pair"));
  } else if (tune.window > std::max<std::int64_t>(tune.pairs / 10, 4)) {
    spdlog::warn("tune.window is over a tenth of the tune's {}, so it has few chances to learn",
                 counted(tune.pairs, "pair"));
  }
  const auto adapted = std::ranges::count_if(tune.parameters, [&](const Parameter& parameter) {
    return tune.regression_games == 0 || !parameter.is_weight();
  });
  if (tune.method != TuneMethod::kSpsa && tune.pairs < 250 * adapted) {
    spdlog::warn("{} can show only gross errors; from results alone, allow 1,000 games a parameter",
                 counted(2 * tune.pairs, "game"));
  }
}

// Serves until the run is finished or a signal comes.
void play(Server& server, Scheduler& scheduler, std::optional<BackgroundWorker>& local) {
  ProgressLine progress(scheduler.games(), steady_now());
  Instant next_summary = steady_now();
  while (!scheduler.run().finished() && !scheduler.failure() && !stop_signalled()) {
    server.serve(scheduler, milliseconds(50));
    try {
      if (local && local->ended()) break;
    } catch (const std::runtime_error& error) {
      if (!server.has_workers() || scheduler.failure()) throw;
      spdlog::warn("this machine plays no more, and leaves the run to its workers: {}",
                   printable(error.what()));
      local.reset();
    }
    const Instant now = steady_now();
    progress.update(scheduler.run(), scheduler.games(), now);
    if (now >= next_summary) {
      scheduler.publish();
      // A large opening tree makes for a slow summary, which must not slow the run.
      next_summary = now + std::max<Duration>(milliseconds(1000), 50 * (steady_now() - now));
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
      kEnginesOption,
      kStoreOption,
      kTokenOption,
      kJsonOption,
  };
}

Config config_of(const Arguments& arguments, std::string_view kind) {
  return load_config(arguments.text("CONFIG"), kind, arguments.all("--set"),
                     listed_engines(arguments));
}

Json run_locally(const Config& config, const Arguments& arguments) {
  const Instant start = steady_now();
  const int cores = arguments.integer("--cores", 0, kMostCores).value_or(usable_cores());
  const Address address = listen_address(arguments.text("--listen", "127.0.0.1:0"));
  const std::string token = read_token(arguments);
  const std::string path = store_path(arguments);
  const EngineList listed = listed_engines(arguments);
  try_engines(config, listed, cores);

  Server server(address.host, address.port, token);
  Store store(path, Store::Access::kCreate);
  const StartedRun started = start_run(store, config, arguments.has("--fresh"));
  Scheduler scheduler(store, started.row, config);
  announce(started, scheduler, path);
  describe(config);
  if (const auto* tune = std::get_if<TuneSettings>(&config.settings))
    describe_tune(*tune, cores / config.threads());

  if (!scheduler.run().finished()) {
    catch_stop_signals();
    spdlog::info("workers can join with: spar worker --connect {}", server.address());
    std::optional<BackgroundWorker> local;
    if (cores > 0) {
      local.emplace(WorkerOptions{.address = server.address(),
                                  .token = token,
                                  .cores = cores,
                                  .only_game = std::string(config.game->name),
                                  .engines = with_commands(listed, config),
                                  .cache = build_cache()});
    }
    play(server, scheduler, local);
    wind_down(server, scheduler, local);
  } else if (address.port != 0) {
    // Workers may be waiting at that port, and they try it about once a second.
    for (const Instant end = steady_now() + milliseconds(1500); steady_now() < end;) {
      server.serve(scheduler, milliseconds(50));
    }
  }
  if (const auto& failure = scheduler.failure()) throw Trouble(*failure);
  if (!scheduler.run().finished()) {
    spdlog::info("stopped run {} after {}; the same command{} resumes it", started.row.id,
                 counted(scheduler.games(), "game"),
                 arguments.has("--fresh") ? " without --fresh" : "");
    throw Interrupted();
  }

  Json summary = scheduler.summary();
  summary["resumed_games"] = scheduler.resumed_games();
  summary["seconds"] = seconds(steady_now() - start);
  return summary;
}

}  // namespace spar
