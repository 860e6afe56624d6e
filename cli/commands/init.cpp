#include <fmt/core.h>

#include "cli/arguments/game_options.h"
#include "cli/commands/commands.h"
#include "coordinator/runs/registry.h"

namespace spar {
namespace {

// The arguments are the game, its usual random plies, and the kind of run.
constexpr std::string_view kHead = R"(# Run it with: spar {2} THIS_FILE
game: {0}
name: {0}-{2}
seed: 1                 # decides all openings and dice
# rules: {{max_plies: 200}}  # `spar games {0}` lists the options

limit: {{nodes: 1000}}    # or depth: 3, movetime: 20ms, clock: 10+0.1 (seconds)

start_from:
  random_plies: {1}       # so that games differ
  # random_among: 6     # draw them from good moves only
)";

void init(const Arguments& arguments) {
  const RunKind& kind = find_run_kind(arguments.text("KIND"));
  const GameInfo& game = game_of(arguments);
  fmt::print(kHead, game.name, game.random_plies, kind.name);
  fmt::print("{}", kind.example);
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "Print a commented config to start from",
          .example = "spar init match loa > match.yaml",
          .options = {{.name = "KIND",
                       .help = "tune, match, openings or selfplay",
                       .required = true,
                       .choices = run_kind_names},
                      kGameOption},
          .run = init};
}

}  // namespace spar
