#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/rules/game.h"

namespace spar {

// The `position` command of a game in progress: its start and all its turns, since an engine needs
// them to see repetitions. With a die, each turn carries its face. Ataxx has no repetitions, and
// many of its engines read no moves, so they get the present position alone.
class PositionLine {
 public:
  // `position` is empty for the start, and `turns` are in any notation. Throws InputError.
  PositionLine(const Game& game, std::string_view position, std::string_view turns);

  // Before the move is played.
  void add(const Board& board, int move);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  bool has_moves_;
  std::string text_;
};

// The board that the words after `position` describe. It plays on through draws that leave legal
// moves, as the other side may judge those differently. Throws InputError.
std::unique_ptr<Board> read_position_line(const Game& game, std::string_view words);

// The move of an engine's `bestmove`, which may name its face, and may write a pass as 0000.
// Throws InputError.
int read_best_move(const Game& game, const Board& board, std::string_view word);

}  // namespace spar
