#include "coordinator/games.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "engine/game/turn.h"
#include "engine/input/input_error.h"
#include "engine/input/words.h"

namespace spar {

std::optional<std::int64_t> count_turns(std::string_view moves) {
  if (moves.empty()) return 0;
  const bool well_formed =
      std::ranges::all_of(moves, [](char c) { return c >= ' ' && c <= '~'; }) &&
      !moves.starts_with(' ') && !moves.ends_with(' ') &&
      moves.find("  ") == std::string_view::npos;
  if (!well_formed) return std::nullopt;
  return std::ranges::count(moves, ' ') + 1;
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
