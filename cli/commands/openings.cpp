#include <fmt/core.h>

#include "cli/arguments/engine_options.h"
#include "cli/arguments/game_options.h"
#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/records/game_filter.h"
#include "cli/records/tabulate.h"
#include "cli/runs/local_run.h"
#include "engine/base/names.h"
#include "engine/games/registry.h"

namespace spar {
namespace {

std::vector<Option> records_options() {
  return joined(
      {{{.name = "--game", .value = "GAME", .help = "the game of --records", .choices = game_names},
        kRuleOption},
       GameFilter::tag_options()});
}

void allow_only(const Arguments& arguments, std::string_view source,
                const std::vector<Option>& options) {
  std::vector<std::string_view> allowed = names_of(options);
  allowed.insert(allowed.end(), {source, kTopOption.name, kJsonOption.name, "--cores"});
  if (source == "--run" || arguments.has("--keep")) allowed.push_back(kStoreOption.name);
  for (const Option& option : openings_command().options) {
    if (arguments.has(option.name) && std::ranges::count(allowed, option.name) == 0) {
      throw InputError(fmt::format("{} does not go with {}", option.name, source));
    }
  }
}

void openings(const Arguments& arguments) {
  top_of(arguments);
  if (arguments.has("CONFIG")) {
    allow_only(arguments, "CONFIG", local_run_options());
    const EngineList listed = listed_engines(arguments);
    const Config config = config_of(arguments, "openings", listed);
    print_result(run_locally(config, listed, arguments), arguments);
  } else if (arguments.has("--run")) {
    allow_only(arguments, "--run", tabulating_options());
    tabulate_run(arguments);
  } else if (arguments.has("--records")) {
    allow_only(arguments, "--records", joined({tabulating_options(), records_options()}));
    tabulate_records(arguments);
  } else {
    throw InputError("give a CONFIG, --run or --records; see spar openings --help");
  }
}

}  // namespace

Command openings_command() {
  std::vector<Option> options = joined(
      {local_run_options(),
       {kTopOption,
        {.name = "--run", .value = "RUN", .help = "play nothing, and tabulate this run's games"},
        {.name = "--records",
         .value = "FILE...",
         .help = "play nothing, and tabulate the games of these files",
         .repeats = true}},
       records_options(),
       tabulating_options()});
  options.front().required = false;
  return {.name = "openings",
          .summary = "Measure the first moves of a game, by self-play or from games played",
          .example =
              "spar init openings loa > openings.yaml && spar openings openings.yaml\n"
              "  spar openings --game chess --records masters.pgn.zst --plies 20 --keep masters",
          .options = options,
          .run = openings};
}

}  // namespace spar
