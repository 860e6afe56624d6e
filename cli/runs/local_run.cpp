#include "cli/runs/local_run.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/arguments/cores.h"
#include "cli/arguments/engine_options.h"
#include "cli/arguments/machine_options.h"
#include "cli/arguments/network.h"
#include "cli/arguments/store_options.h"
#include "cli/output/progress_line.h"
#include "cli/runs/local_cluster.h"
#include "cli/runs/signals.h"
#include "cli/runs/try_engines.h"
#include "coordinator/runs/load_config.h"
#include "coordinator/runs/match/match.h"
#include "coordinator/runs/openings/table.h"
#include "coordinator/runs/registry.h"
#include "coordinator/runs/setup.h"
#include "coordinator/runs/stages.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/setup_text.h"
#include "engine/base/login_name.h"
#include "engine/base/names.h"
#include "engine/records/book.h"

namespace spar {
namespace {

using std::chrono::milliseconds;

bool is_out_of_openings(const Summary& summary) {
  const auto* match = summary.results_as<MatchResults>();
  return match != nullptr && match->pairings[0].sprt.value_or(SprtState()).out_of_openings == true;
}

void announce(const StartedRun& started, const Scheduler& scheduler, const std::string& store) {
  const std::string run = fmt::format("run {} in {}", scheduler.row().id, printable(store));
  if (!started.is_new && !started.difference.empty())
    spdlog::info("changing run {}: {}", started.row.id, started.difference);
  if (started.is_new) {
    spdlog::info("starting {}{}{}", run, started.difference.empty() ? "" : "; ",
                 started.difference);
  } else if (scheduler.stored_games() > scheduler.run().horizon()) {
    const bool are_repeats = is_out_of_openings(scheduler.summary());
    spdlog::warn(
        "{} has {} stored, and now ends after {}; {}", run,
        counted(scheduler.stored_games(), "game"), with_commas(scheduler.games()),
        are_repeats ? "the rest repeat its openings" : "a higher limit brings the rest back");
  } else if (scheduler.finished()) {
    spdlog::info("{} is already finished; --fresh would play it anew", run);
  } else if (scheduler.row().id != started.row.id && scheduler.stored_games() == 0) {
    spdlog::info("starting {}", run);
  } else {
    spdlog::info("resuming {} after {}", run, counted(scheduler.games(), "game"));
  }
}

void describe_players(const Config& config) {
  for (const SharedPlayer& player : config.players) {
    if (config.is_self_play && player != config.players[0]) {
      spdlog::warn("{} plays no games: this run is self-play by the first player", player->name);
    } else if (player->source == player->name) {
      spdlog::info("{} plays at {}", player->name, limit_text(player->limit));
    } else {
      spdlog::info("{} plays at {}, {} {}", player->name, limit_text(player->limit),
                   player->external ? "as" : "with weights from", player->source);
    }
  }
}

void describe_book(const Book& book) {
  std::vector<std::string> dropped;
  for (const auto& [count, noun] :
       {std::pair(book.duplicates(), "duplicate"), std::pair(book.finished(), "finished line"),
        std::pair(book.of_other_games(), "variant game")}) {
    if (count > 0) dropped.push_back(counted(count, noun));
  }
  spdlog::info("the book has {}{}{}", counted(static_cast<std::int64_t>(book.size()), "opening"),
               dropped.empty() ? "" : ", after dropping ", fmt::join(dropped, " and "));
}

void check_tablebases(const Config& config, const Tablebases* own) {
  if (config.tablebases > (own != nullptr ? own->men() : 0)) {
    throw InputError(
        own != nullptr
            ? fmt::format(
                  "adjudicate.tablebases is {}, but the tables of --syzygy have at most {} men",
                  config.tablebases, own->men())
            : "adjudicate.tablebases needs this machine's tables: give --syzygy FOLDER, "
              "or leave the games to workers with --cores 0");
  }
  for (const auto& [winner, stage] : config.next_stages) check_tablebases(*stage, own);
}

Progress progress_of(const Scheduler& scheduler) {
  Progress progress = scheduler.run().progress();
  if (scheduler.games() == 0 && !scheduler.building().empty())
    progress.note = "building " + scheduler.building()[0].build;
  return progress;
}

// Serves until the last stage has ended or a signal comes.
void play(LocalCluster& cluster) {
  Coordinator& coordinator = cluster.coordinator();
  const Coordinator::OnlyRun& only = *coordinator.only_run();
  std::optional<ProgressLine> line;
  for (bool has_warned = false; coordinator.queue().holds(only.id) && !stop_signalled();) {
    cluster.serve(milliseconds(50));
    if (!only.scheduler) {
      line.reset();
      continue;
    }
    if (!line) line.emplace(only.scheduler->games(), steady_now());
    has_warned = has_warned || warn_of_idle_cores(only.config, coordinator.workers().cores());
    line->set_paused(coordinator.queue().is_paused(only.id));
    line->update([&] { return progress_of(*only.scheduler); }, only.scheduler->games(),
                 steady_now());
  }
  if (line) line->erase();
  cluster.wind_down();
}

RunResult result_of(const Scheduler& scheduler, const Store& store) {
  const StoredSummary stored = scheduler.summary();
  const Summary& summary = stored;
  RunResult result{{summary}};
  result.setup = read_setup(Json::parse(scheduler.row().config), store.builds(result.run));
  result.resumed_games = scheduler.resumed_games();
  if (auto* table = std::any_cast<OpeningTable>(&result.results))
    table->list_lines(lookup_in(table->moves),
                      *make_game(*scheduler.config().game, scheduler.config().rules));
  return result;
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
       LocalCluster::options()});
}

void describe(const Config& config) {
  describe_players(config);
  if (config.start_from.book) describe_book(*config.start_from.book);
  if (const RunKind& kind = find_run_kind(config.kind); kind.describe != nullptr)
    kind.describe(config);
}

bool warn_of_idle_cores(const Config& config, std::int64_t cores) {
  const RunKind& kind = find_run_kind(config.kind);
  return kind.warn_of_idle_cores != nullptr && kind.warn_of_idle_cores(config, cores);
}

Config config_of(const InputFile& file, const Arguments& arguments, std::string_view kind,
                 const EngineList& listed) {
  Config config = load_config(file, kind, arguments.all("--set"), listed);
  Commits commits;
  for (const Ref& ref : unpinned_refs(config)) {
    if (listed.empty())
      throw InputError({ref.text()},
                       "list its repository in an --engines file, or give a commit's hash");
    commits[ref] = commit_of(listed[find_name("engine", ref.engine, names_of(listed))], ref.name);
    spdlog::info("{} is at {}", ref.text(), short_hash(commits[ref]));
  }
  return pin_commits(std::move(config), commits);
}

Config config_of(const Arguments& arguments, std::string_view kind, const EngineList& listed) {
  return config_of(arguments.text("CONFIG"), arguments, kind, listed);
}

RunResult run_locally(Config config, const EngineList& listed, const Arguments& arguments) {
  const Instant start = steady_now();
  const int cores = arguments.integer("--cores", 0, kMostCores).value_or(usable_cores());
  if (cores > 0) check_tablebases(config, tablebases_of(arguments));
  const Stamps stamps = try_engines(config, listed, cores);

  LocalCluster cluster(arguments, listed, "127.0.0.1:0", cores);
  Coordinator& coordinator = cluster.coordinator();
  const StartedRun started =
      start_run(coordinator.store(), config,
                {.fresh = arguments.has("--fresh"), .owner = login_name(), .stamps = stamps});
  const Queue::Loaded loaded = coordinator.play_only(started.row, config);
  while (!is_ready(loaded)) cluster.serve(milliseconds(50));
  loaded.get();
  const Coordinator::OnlyRun& only = *coordinator.only_run();
  // Stages that were finished already need no workers.
  while (!only.scheduler && coordinator.queue().holds(only.id)) cluster.serve(milliseconds(50));
  const auto last_stage = [&]() -> const Scheduler& {
    if (only.scheduler) return *only.scheduler;
    if (stop_signalled()) throw Interrupted();
    throw std::runtime_error(fmt::format("run {} was stopped", only.id));
  };
  announce(started, last_stage(), store_path(arguments));
  describe(config);
  if (!coordinator.is_done()) {
    catch_stop_signals();
    cluster.announce();
    if (cores > 0) cluster.start_own_worker(with_commands(listed, config));
    play(cluster);
  } else if (arguments.has("--listen") || arguments.has("--address-file")) {
    // Workers may be waiting for it, and they try about once a second.
    cluster.announce();
    for (const Instant end = steady_now() + milliseconds(2500); steady_now() < end;)
      cluster.serve(milliseconds(50));
  }

  const Scheduler& scheduler = last_stage();
  RunResult result = result_of(scheduler, coordinator.store());
  for (const auto& stage : only.earlier_stages)
    result.earlier_stages.push_back(result_of(*stage, coordinator.store()));
  result.seconds = seconds(steady_now() - start);
  throw_if_failed(result, arguments);
  if (!coordinator.is_done()) {
    spdlog::info("stopped run {} after {}; the same command{} resumes it", only.id,
                 counted(scheduler.games(), "game"),
                 arguments.has("--fresh") ? " without --fresh" : "");
    if (stop_signalled()) throw Interrupted();
    throw std::runtime_error(fmt::format("run {} was stopped", only.id));
  }
  if (arguments.has(kWebOption.name))
    spdlog::info("to see it again: spar dashboard --db {}", printable(store_path(arguments)));
  return result;
}

}  // namespace spar
