#include "cli/local_run.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/coordinator.h"
#include "cli/cores.h"
#include "cli/engine_options.h"
#include "cli/network.h"
#include "cli/progress_line.h"
#include "cli/signals.h"
#include "cli/store_options.h"
#include "cli/try_engines.h"
#include "coordinator/config/read_config.h"
#include "coordinator/figures.h"
#include "coordinator/store/start_run.h"
#include "engine/records/book.h"
#include "engine/trouble.h"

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
  } else if (scheduler.finished()) {
    spdlog::info("{} is already finished; --fresh would play it anew", run);
  } else {
    spdlog::info("resuming {} after {}", run, counted(scheduler.games(), "game"));
  }
}

void describe_players(const Config& config) {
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

void describe_tune(const TuneSettings& tune) {
  spdlog::info("tuning {} by {}", counted(std::ssize(tune.parameters), "parameter"),
               tune.method_name());
  for (const std::string& key : tune.unused_keys)
    spdlog::warn("{} is not used: it means nothing to the method {}", key, tune.method_name());
  if (!tune.left_out.empty()) {
    spdlog::warn("these are not tuned, and keep the player's own value rather than their start: {}",
                 fmt::join(tune.left_out, ", "));
  }
  if (tune.pairs == 0) return;
  if (tune.window > std::max<std::int64_t>(tune.pairs / 10, 4)) {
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
void play(Coordinator& coordinator, std::int64_t run) {
  const auto scheduler = [&]() -> const Scheduler& { return coordinator.queue().at(run); };
  ProgressLine line(scheduler().games(), steady_now());
  bool has_warned = false;
  const auto is = [&](RunState state) { return coordinator.queue().state_of(run) == state; };
  while (!scheduler().finished() && !scheduler().failure() && !stop_signalled() &&
         !is(RunState::kStopped)) {
    coordinator.serve(milliseconds(50));
    has_warned = has_warned || warn_if_window_is_narrow(scheduler().config(), coordinator.cores());
    line.set_paused(is(RunState::kPaused));
    line.update([&] { return scheduler().run().progress(); }, scheduler().games(), steady_now());
  }
  line.erase();
  coordinator.wind_down();
}

}  // namespace

std::vector<Option> config_options() {
  return {{.name = "CONFIG", .help = "the run's YAML file", .required = true},
          {.name = "--set",
           .value = "PATH=VALUE",
           .help = "change a key of the config, as in limit.nodes=500; may be repeated",
           .repeats = true},
          {.name = "--fresh", .help = "start a new run, even if the store has this one"}};
}

std::vector<Option> local_run_options() {
  return joined(
      {config_options(),
       {{.name = "--cores", .value = "N", .help = "cores to play on here (default: all; 0: none)"},
        kJsonOption},
       Coordinator::options()});
}

bool warn_if_window_is_narrow(const Config& config, std::int64_t cores) {
  const auto* tune = std::get_if<TuneSettings>(&config.settings);
  if (tune == nullptr || tune->pairs == 0 || tune->window >= cores / config.threads()) return false;
  spdlog::warn("tune.window lets only {} be played at once, which leaves cores idle",
               counted(tune->window, "pair"));
  return true;
}

void describe(const Config& config) {
  describe_players(config);
  if (const auto* tune = std::get_if<TuneSettings>(&config.settings)) describe_tune(*tune);
}

Config config_of(const Arguments& arguments, std::string_view kind, const EngineList& listed) {
  return load_config(arguments.text("CONFIG"), kind, arguments.all("--set"), listed);
}

void throw_if_failed(const Json& summary, const Arguments& arguments) {
  const Json& failure = summary.at("failure");
  if (failure.is_null()) return;
  if (arguments.has(kJsonOption.name)) print_summary(summary, arguments);
  throw Trouble(failure.at("message").get<std::string>(), failure.at("evidence"));
}

Json run_locally(const Config& config, const EngineList& listed, const Arguments& arguments) {
  const Instant start = steady_now();
  const int cores = arguments.integer("--cores", 0, kMostCores).value_or(usable_cores());
  try_engines(config, listed, cores);

  Coordinator coordinator(arguments, listed, false);
  const StartedRun started =
      start_run(coordinator.queue().store(), config, arguments.has("--fresh"));
  announce(started, coordinator.queue().add(started.row, config), store_path(arguments));
  describe(config);

  if (!coordinator.queue().is_done()) {
    catch_stop_signals();
    coordinator.announce();
    if (cores > 0) coordinator.start_own_worker(cores, with_commands(listed, config));
    play(coordinator, started.row.id);
  } else if (arguments.has("--listen") || arguments.has("--address-file")) {
    // Workers may be waiting for it, and they try about once a second.
    coordinator.announce();
    for (const Instant end = steady_now() + milliseconds(2500); steady_now() < end;)
      coordinator.serve(milliseconds(50));
  }
  const Scheduler& scheduler = coordinator.queue().at(started.row.id);
  Json summary = scheduler.summary();
  summary["resumed_games"] = scheduler.resumed_games();
  summary["seconds"] = seconds(steady_now() - start);
  throw_if_failed(summary, arguments);
  if (!scheduler.finished()) {
    spdlog::info("stopped run {} after {}; the same command{} resumes it", started.row.id,
                 counted(scheduler.games(), "game"),
                 arguments.has("--fresh") ? " without --fresh" : "");
    if (stop_signalled()) throw Interrupted();
    throw std::runtime_error(fmt::format("run {} was stopped", started.row.id));
  }
  if (arguments.has(kWebOption.name))
    spdlog::info("to see it again: spar dashboard --db {}", printable(store_path(arguments)));
  return summary;
}

}  // namespace spar
