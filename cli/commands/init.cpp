#include <fmt/core.h>

#include "cli/command.h"
#include "cli/game_options.h"
#include "coordinator/config/config.h"
#include "engine/input/names.h"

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
  # random_among: 6     # draw them from the best-looking moves only
)";

constexpr std::string_view kTune = R"(  # book: book.pgn      # begin with one of its openings

players:
  # weights: tuned, plain, a file, or a map such as {base: tuned, NAME: VALUE}
  - {name: learner, weights: plain}   # or a UCI or UGI engine: {command: ./engine}

tune:
  games: 4000           # of self-play, to learn from
  check_games: 1000     # then a match against the starting weights
  # only: [search_*]    # names or patterns from `spar games`; by default all the weights
  # method: auto        # or regression, adaptive, spsa
  # parameters:         # an external engine's options, or the above with ranges of your own
  #   - {name: search_killer, start: 100, min: 0, max: 250}
)";

constexpr std::string_view kMatch = R"(  # book: book.pgn      # begin with one of its openings

players:
  # weights: tuned, plain, a file, or a map such as {base: tuned, NAME: VALUE}
  - {name: new, weights: tuned}
  - {name: old, weights: plain}   # or a UCI or UGI engine: {command: ./engine}

# adjudicate:           # end games that both players agree on
#   resign: {score: 2000, moves: 3}
#   draw: {score: 20, moves: 8, after_plies: 80}

match:
  games: 2000           # for each pairing; raise it later to extend the match
  # sprt: {elo0: 0, elo1: 5}  # stop at a verdict; games may then be left out
  # format: gauntlet    # the first player against each; otherwise all against all
)";

constexpr std::string_view kOpenings =
    R"(  # moves: []           # study what follows these moves, or a position: TEXT

players:
  - {name: engine, weights: tuned}   # plays both sides

openings:
  games: 20000
  plies: 2              # every line of up to this length is explored
)";

void init(const Arguments& arguments) {
  const std::string_view kind =
      kRunKinds.at(find_name("kind of run", arguments.text("KIND"), kRunKinds));
  const GameInfo& game = game_of(arguments);
  fmt::print(kHead, game.name, game.random_plies, kind);
  if (kind == TuneSettings::kKind) fmt::print("{}", kTune);
  if (kind == MatchSettings::kKind) fmt::print("{}", kMatch);
  if (kind == OpeningsSettings::kKind) fmt::print("{}", kOpenings);
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "Print a commented config to start from",
          .example = "spar init match loa > match.yaml",
          .options = {{.name = "KIND",
                       .help = "tune, match or openings",
                       .required = true,
                       .choices = choices_of<kRunKinds>},
                      kGameOption},
          .run = init};
}

}  // namespace spar
