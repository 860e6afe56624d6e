#include <fmt/core.h>

#include "cli/arguments/game_options.h"
#include "cli/commands/commands.h"
#include "engine/base/input_error.h"
#include "engine/rules/turn.h"

namespace spar {
namespace {

void perft(const Arguments& arguments) {
  const GameInfo& info = game_of(arguments);
  const auto game = game_with_rules(arguments, info);
  const int depth = arguments.integer("--depth", 0, kMaxDepth).value_or(0);

  const auto board =
      located({"--position"}, [&] { return game->board(arguments.text("--position")); });

  const std::string moves = arguments.text("--moves");
  located({"--moves"}, [&] { play_through(*board, split_turns(moves)); });
  // A bare number is JSON too.
  fmt::print("{}\n", board->perft(depth));
}

}  // namespace

Command perft_command() {
  return {.name = "perft",
          .summary = "Count the sequences of moves of a given length",
          .example = "spar perft loa --depth 4 --moves \"d1-b3 h4-f2\"",
          .options =
              {kGameOption,
               {.name = "--depth", .value = "N", .help = "the length, in plies", .required = true},
               {.name = "--position", .value = "TEXT", .help = "count from this position"},
               {.name = "--moves", .value = "TEXT", .help = "play these moves first"},
               kRuleOption,
               kJsonOption},
          .run = perft};
}

}  // namespace spar
