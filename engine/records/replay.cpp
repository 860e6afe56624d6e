#include "engine/records/replay.h"

#include <fmt/core.h>

#include "engine/game/turn.h"

namespace spar {

RuleValues rules_of(const Record& record, const GameInfo& info, const RuleValues& overrides) {
  RuleValues rules = info.usual_rules();
  located(record.where, [&] {
    for (const auto& [option, value] : record.rules) info.set_rule(rules, option, value);
  });
  for (const auto& [option, value] : overrides) rules[option] = value;
  return rules;
}

OpenedGame replay(const Game& game, const Record& record,
                  const std::function<void(const Board&)>& visit) {
  OpenedGame played;
  try {
    played.board = game.board(record.position);
  } catch (const InputError& error) {
    throw InputError(record.where, fmt::format("game {}: {}", record.number, error.what()));
  }
  Board& board = *played.board;
  for (const Record::Turn& turn : record.turns) {
    int move = 0;
    try {
      move = read_turn(board, turn.text);
    } catch (const InputError& error) {
      throw InputError(
          {.source = record.where.source, .line = turn.line},
          fmt::format("game {}, ply {}: {}", record.number, board.ply() + 1, error.what()));
    }
    if (visit) visit(board);
    play_and_write(board, move, played.moves);
  }
  return played;
}

}  // namespace spar
