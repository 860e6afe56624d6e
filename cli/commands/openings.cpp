#include <fmt/core.h>

#include "cli/arguments/engine_options.h"
#include "cli/arguments/game_options.h"
#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/records/record_ending.h"
#include "cli/records/unreadable_games.h"
#include "cli/runs/local_run.h"
#include "coordinator/runs/openings/observed_openings.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/views/figures.h"
#include "coordinator/views/json_fields.h"
#include "engine/games/registry.h"
#include "engine/records/record_file.h"
#include "engine/records/replay.h"

namespace spar {
namespace {

struct Source {
  std::string game;
  std::string name;
};

Source add_run(const Arguments& arguments, ObservedOpenings& table) {
  const Store store(store_path(arguments), Store::Access::kRead);
  const StoredRun run(store, find_run(store, arguments.text("--run")));
  run.require_rules();
  const auto game = run.game();
  run.for_each_game([&](const PlayedGame& played) { table.add(*game, played); });
  return {.game = run.row().game, .name = fmt::format("run {}", run.row().id)};
}

// False at the end of the file. Throws BadRecord.
bool add_next_game(RecordFile& file, const GameInfo& info, const RuleValues& overrides,
                   ObservedOpenings& table) {
  const auto record = file.next();
  if (!record) return false;
  const auto game = make_game(info, rules_of(*record, info, overrides));
  const auto [board, moves] = replay(*game, *record);
  table.add(*game, {.first = record->players[kFirst],
                    .second = record->players[kSecond],
                    .position = standard_position(*game, record->position),
                    .moves = moves,
                    .result = ending_of_record(*record, *board, false).result});
  return true;
}

Source add_records(const Arguments& arguments, ObservedOpenings& table,
                   UnreadableGames& unreadable) {
  if (!arguments.has("--game")) throw InputError("--records needs --game, as in --game loa");
  const GameInfo& info = find_game(arguments.text("--game"));
  const RuleValues overrides = given_rules(arguments, info);
  const std::vector<std::string> paths = arguments.all("--records");
  for (const std::string& path : paths) {
    RecordFile file(path);
    for (bool has_more = true; has_more;) {
      try {
        has_more = add_next_game(file, info, overrides, table);
        if (has_more) unreadable.note_readable_game();
      } catch (const BadRecord& error) {
        unreadable.add(error.flaw());
      }
    }
  }
  unreadable.require_readable_game();
  return {.game = std::string(info.name),
          .name = paths.size() == 1 ? printable(paths[0]) : fmt::format("{} files", paths.size())};
}

void print_observed(const Source& source, ObservedOpenings& observed,
                    const UnreadableGames& unreadable, const Arguments& arguments) {
  OpeningTable openings = observed.finish();
  if (arguments.has(kJsonOption.name)) {
    Json json = {{"game", source.game},
                 {"source", source.name},
                 {"games", openings.start.games},
                 {"unfinished_games", observed.unfinished_games()},
                 {"games_from_elsewhere", observed.games_from_elsewhere()}};
    json.update(json_of(std::move(openings)));
    json.update(unreadable.json());
    print_json(json);
    return;
  }
  std::vector<Row> left_out;
  for (const auto& [games, why] :
       {std::pair(observed.unfinished_games(), "without a result"),
        std::pair(observed.games_from_elsewhere(), "from another position")}) {
    if (games > 0)
      left_out.push_back({"Left out", fmt::format("{} {}", counted(games, "game"), why)});
  }
  const int top = top_of(arguments);
  fmt::print("Openings of {} in {} from {}\n\n{}{}", source.game,
             counted(openings.start.games, "game"), source.name,
             table_text(openings, LineOrder::kByGames, top, left_out), unreadable.text(top == 0));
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
  const Config config = config_of(arguments, "openings", listed);
  print_result(run_locally(config, listed, arguments), arguments);
}

void openings(const Arguments& arguments) {
  top_of(arguments);
  if (arguments.has("CONFIG")) {
    explore(arguments);
    return;
  }
  ObservedOpenings table(arguments.integer("--plies", 1, OpeningTree::kDeepest).value_or(2));
  UnreadableGames unreadable;
  Source source;
  if (arguments.has("--run")) {
    allow_only(arguments, "--run", {"--plies", kStoreOption.name});
    source = add_run(arguments, table);
  } else if (arguments.has("--records")) {
    allow_only(arguments, "--records", {"--plies", "--game", kRuleOption.name});
    source = add_records(arguments, table, unreadable);
  } else {
    throw InputError("give a CONFIG, --run or --records; see spar openings --help");
  }
  print_observed(source, table, unreadable, arguments);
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
