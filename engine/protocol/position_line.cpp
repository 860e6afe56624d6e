#include "engine/protocol/position_line.h"

#include "engine/base/input_error.h"
#include "engine/base/words.h"
#include "engine/protocol/protocol.h"
#include "engine/rules/turn.h"

namespace spar {

PositionLine::PositionLine(const Game& game, std::string_view position, std::string_view turns)
    : has_moves_(usual_protocol(game.info()) != Protocol::kUai) {
  const auto board = game.board(position);
  text_ = position.empty() && has_moves_ ? "position startpos"
                                         : "position fen " + board->position_text();
  for (const std::string_view turn : split_words(turns)) {
    const int move = read_turn(*board, turn);
    add(*board, move);
    board->play(move);
  }
}

void PositionLine::add(const Board& board, int move) {
  if (!has_moves_) {
    const auto next = board.clone();
    next->play(move);
    text_ = "position fen " + next->position_text();
    return;
  }
  text_ += board.ply() == 0 ? " moves " : " ";
  text_ += roll_prefix(board) + board.wire_text(move);
}

std::unique_ptr<Board> read_position_line(const Game& game, std::string_view words) {
  const std::string_view kind = take_word(words);
  std::string position;
  for (auto word = take_word(words); !word.empty() && word != "moves"; word = take_word(words)) {
    append_word(position, word);
  }
  if (kind != (position.empty() ? "startpos" : "fen")) {
    throw InputError("write position startpos, or position fen TEXT, and then any moves");
  }
  auto board = game.board(position);
  play_through(*board, split_words(words));
  return board;
}

int read_best_move(const Game& game, const Board& board, std::string_view word) {
  if (word.empty() || word == "(none)")
    throw InputError("it gave no move, and the game is not over");
  if (const std::string roll = roll_prefix(board); word.starts_with(roll))
    word.remove_prefix(roll.size());
  const bool passes = word == "0000" && game.info().has_rules && !game.info().is_chess;
  return board.find_move(passes ? "pass" : word);
}

}  // namespace spar
