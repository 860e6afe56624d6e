#include <algorithm>

#include <fmt/core.h>

#include "cli/command.h"
#include "cli/engine_options.h"
#include "cli/game_options.h"
#include "cli/local_run.h"
#include "cli/settle.h"
#include "cli/store_options.h"
#include "coordinator/openings/observed_openings.h"
#include "coordinator/store/stored_run.h"
#include "engine/input/names.h"
#include "engine/records/record_file.h"
#include "engine/records/replay.h"
#include "engine/registry.h"

namespace spar {
namespace {

Json table_of_run(const Arguments& arguments, ObservedOpenings& table) {
  const Store store(store_path(arguments), Store::Access::kRead);
  const StoredRun run(store, find_run(store, arguments.text("--run")));
  run.require_rules();
  const auto game = run.game();
  run.for_each_game([&](const PlayedGame& played) { table.add(*game, played); });
  return {{"game", run.row().game}, {"source", fmt::format("run {}", run.row().id)}};
}

Json table_of_records(const Arguments& arguments, ObservedOpenings& table) {
  if (!arguments.has("--game")) throw InputError("--records needs --game, as in --game loa");
  const GameInfo& info = find_game(arguments.text("--game"));
  const RuleValues overrides = given_rules(arguments, info);
  const std::vector<std::string> paths = arguments.all("--records");
  for (const std::string& path : paths) {
    RecordFile file(path);
    while (const auto record = file.next()) {
      const auto game = make_game(info, rules_of(*record, info, overrides));
      const auto [board, moves] = replay(*game, *record);
      table.add(*game, {.first = record->players[kFirst],
                        .second = record->players[kSecond],
                        .position = standard_position(*game, record->position),
                        .moves = moves,
                        .result = settle(*record, *board, false).result});
    }
  }
  return {
      {"game", info.name},
      {"source", paths.size() == 1 ? printable(paths[0]) : fmt::format("{} files", paths.size())}};
}

void allow_only(const Arguments& arguments, std::string_view source,
                std::vector<std::string_view> allowed) {
  allowed.insert(allowed.end(), {source, kTopOption.name, kJsonOption.name});
  for (const Option& option : openings_command().options) {
    if (arguments.has(option.name) && std::ranges::count(allowed, option.name) == 0) {
      throw InputError(fmt::format("{} does not go with {}", option.name, source));
    }
  }
}

void explore(const Arguments& arguments) {
  allow_only(arguments, "CONFIG", names_of(local_run_options()));
  const EngineList listed = listed_engines(arguments);
  const Config config = config_of(arguments, OpeningsSettings::kKind, listed);
  print_summary(run_locally(config, listed, arguments), arguments);
}

void openings(const Arguments& arguments) {
  top_of(arguments);
  if (arguments.has("CONFIG")) {
    explore(arguments);
    return;
  }
  ObservedOpenings table(arguments.integer("--plies", 1, OpeningTree::kDeepest).value_or(2));
  Json summary;
  if (arguments.has("--run")) {
    allow_only(arguments, "--run", {"--plies", kStoreOption.name});
    summary = table_of_run(arguments, table);
  } else if (arguments.has("--records")) {
    allow_only(arguments, "--records", {"--plies", "--game", kRuleOption.name});
    summary = table_of_records(arguments, table);
  } else {
    throw InputError("give a CONFIG, --run or --records; see spar openings --help");
  }
  summary.update(table.finish());
  print_summary(summary, arguments);
}

}  // namespace

Command openings_command() {
  std::vector<Option> options = local_run_options();
  options.front().required = false;
  options.insert(
      options.end(),
      {kTopOption,
       {.name = "--run", .value = "RUN", .help = "play nothing, and tabulate this run's games"},
       {.name = "--records",
        .value = "FILE...",
        .help = "play nothing, and tabulate the games of these files",
        .repeats = true},
       {.name = "--game", .value = "GAME", .help = "the game of --records", .choices = game_names},
       kRuleOption,
       {.name = "--plies", .value = "N", .help = "the depth for --run or --records (default: 2)"}});
  return {.name = "openings",
          .summary = "Measure the first moves of a game, by self-play or from games played",
          .example =
              "spar init openings loa > openings.yaml && spar openings openings.yaml\n"
              "  spar openings --game loa --records club.pgn --plies 4",
          .options = options,
          .run = openings};
}

}  // namespace spar
