#include "coordinator/model/games.h"

#include <fmt/core.h>

#include "engine/base/words.h"
#include "engine/rules/turn.h"

namespace spar {

std::optional<std::int64_t> count_turns(std::string_view moves) {
  if (moves.empty()) return 0;
  // Without an early exit, so that it is vectorised: every game passes here twice.
  unsigned spaces = 0;
  unsigned flaws = moves.front() > ' ' && moves.front() <= '~' && moves.back() != ' ' ? 0 : 1;
  for (std::size_t i = 1; i < moves.size(); ++i) {
    const auto space = static_cast<unsigned>(moves[i] == ' ');
    spaces += space;
    flaws |= static_cast<unsigned>(static_cast<unsigned char>(moves[i] - ' ') > '~' - ' ') |
             (space & static_cast<unsigned>(moves[i - 1] == ' '));
  }
  if (flaws != 0) return std::nullopt;
  return spaces + 1;
}

void replay_chosen_turns(const Game& game, const PlayedGame& played,
                         const std::function<void(const Board&, int, std::size_t)>& visit) {
  try {
    const auto board = game.board(played.position);
    for (const std::string_view turn : split_words(played.moves)) {
      const int move = read_turn(*board, turn);
      if (board->ply() >= played.opening_plies)
        visit(*board, move, board->ply() - played.opening_plies);
      board->play(move);
    }
  } catch (const InputError& error) {
    throw std::runtime_error(
        fmt::format("game {} of the run breaks the rules: {}", played.number, error.what()));
  }
}

}  // namespace spar
