#include "engine/records/replay.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "cli/arguments/game_options.h"
#include "cli/commands/commands.h"
#include "cli/output/board_text.h"
#include "cli/records/record_ending.h"
#include "coordinator/views/json.h"
#include "engine/base/words.h"
#include "engine/records/record_file.h"

namespace spar {
namespace {

void replay_file(const Arguments& arguments) {
  const GameInfo& info = game_of(arguments);
  const RuleValues overrides = given_rules(arguments, info);
  RecordFile file(arguments.text("FILE"));
  while (const auto record = file.next()) {
    std::vector<int> legal_counts;
    const OpenedGame played =
        replay(*make_game(info, rules_of(*record, info, overrides)), *record,
               [&](const Board& board) { legal_counts.push_back(board.legal_count()); });
    const Ending ending = ending_of_record(*record, *played.board, [&](const InputError& error) {
      if (arguments.has("--strict")) throw InputError(error);
      spdlog::warn("{}", error.what());
    });

    if (arguments.has(kJsonOption.name)) {
      Json line = {{"moves", split_words(played.moves)},
                   {"legal_counts", legal_counts},
                   {"result", result_text(ending.result)},
                   {"ending", ending.over() ? Json(ending.cause) : Json()}};
      if (!record->position.empty()) line["position"] = record->position;
      fmt::print("{}\n", line.dump());
    } else {
      fmt::print("game {}: {} {}, {}\n", record->number, legal_counts.size(),
                 legal_counts.size() == 1 ? "ply" : "plies",
                 ending.over() ? fmt::format("{} by {}", result_text(ending.result), ending.cause)
                               : "unfinished");
      if (arguments.has("--board")) {
        const Board& board = *played.board;
        fmt::print("{}  {}\n", draw_position(board.diagram()), board.position_text());
      }
    }
  }
}

}  // namespace

Command replay_command() {
  return {.name = "replay",
          .summary = "Check recorded games against the rules",
          .example = "spar replay loa games.jsonl --rule repetitions=3",
          .options = {kGameOption,
                      {.name = "FILE",
                       .help = "PGN, move text, JSON Lines, SGF or FEN lines; - is standard input",
                       .required = true},
                      kRuleOption,
                      {.name = "--board", .help = "draw the last position of each game"},
                      {.name = "--strict",
                       .help = "fail, not warn, if the rules contradict a recorded result"},
                      kJsonOption},
          .run = replay_file};
}

}  // namespace spar
