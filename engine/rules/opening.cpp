#include "engine/rules/opening.h"

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/words.h"
#include "engine/rules/turn.h"

namespace spar {

std::string standard_position(const Game& game, std::string_view position) {
  if (position.empty()) return "";
  const std::string text = game.board(position)->position_text();
  return game.start_count() == 1 && text == game.board("")->position_text() ? "" : text;
}

OpenedGame open_game(const Game& game, const Opening& opening, const DrawMove& draw) {
  constexpr int kAttempts = 100;

  OpenedGame given{.board = game.board(opening.position)};
  for (const std::string_view turn : split_words(opening.moves)) {
    const int move = located({fmt::format("ply {}", given.board->ply() + 1)},
                             [&] { return read_turn(*given.board, turn); });
    play_and_write(*given.board, move, given.moves);
  }
  if (opening.random_plies == 0) return given;

  Random random(opening.seed);
  for (int attempt = 1;; ++attempt) {
    OpenedGame opened{.board = given.board->clone(), .moves = given.moves};
    Board& board = *opened.board;
    for (int ply = 0; ply < opening.random_plies && !board.ending().over(); ++ply) {
      roll_die(board, opening.seed);
      const int move = draw ? draw(board, random) : random.below(board.legal_count());
      play_and_write(board, move, opened.moves);
    }
    if (!board.ending().over() || attempt == kAttempts) return opened;
  }
}

}  // namespace spar
