#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "cli/arguments/store_options.h"
#include "cli/commands/commands.h"
#include "cli/runs/run_source.h"
#include "coordinator/ratings/rating_list.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"

namespace spar {
namespace {

// A name may have an = of its own.
std::vector<Anchor> read_anchors(const Arguments& arguments) {
  std::vector<Anchor> anchors;
  for (const std::string& text : arguments.all("--anchor")) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos)
      throw InputError({"--anchor"}, quote(text) + " is not NAME=ELO");
    anchors.push_back(
        {.name = std::string(trim(text.substr(0, equals))),
         .elo = parse_real("an anchor's Elo", trim(text.substr(equals + 1)), -10'000, 10'000)});
  }
  return anchors;
}

void ratings(const Arguments& arguments) {
  const std::vector<Anchor> anchors = read_anchors(arguments);
  const GameInfo* game =
      arguments.has("--game") ? &find_game_of_run(arguments.text("--game")) : nullptr;
  std::vector<RunStatus> runs = run_source(arguments)->status().runs;
  std::erase_if(runs, [&](const RunStatus& run) {
    if (run.kind != "match" || (game != nullptr && run.game != game->name)) return true;
    if (run.suspect_games > 0)
      spdlog::warn("run {} is left out, as it has unconfirmed games of a barred worker", run.run);
    return run.suspect_games > 0;
  });
  const std::vector<RatedPlayer> list = rating_list(runs, anchors);
  if (arguments.has(kJsonOption.name)) {
    print_json({{"ratings", json_of(list)}});
  } else {
    fmt::print("{}", rating_list_text(list));
  }
}

}  // namespace

Command ratings_command() {
  return {.name = "ratings",
          .summary = "Rate the players of all of a store's matches",
          .example = "spar ratings --game chess --anchor mine@v1.0=2800",
          .options = joined({{{.name = "--game",
                               .value = "GAME",
                               .help = "only the matches of this game",
                               .choices = game_names_of_runs},
                              {.name = "--anchor",
                               .value = "NAME=ELO",
                               .help = "hold a player at this rating; may be repeated",
                               .repeats = true},
                              kJsonOption},
                             run_source_options()}),
          .run = ratings};
}

}  // namespace spar
