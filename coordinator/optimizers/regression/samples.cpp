#include "coordinator/optimizers/regression/samples.h"

#include <algorithm>

#include "engine/base/words.h"

namespace spar {

Samples sample_game(const Game& game, const PlayedGame& played, std::size_t most) {
  std::vector<std::size_t> turns;
  replay_chosen_turns(game, played, [&](const Board& board, int move, std::size_t turn) {
    if (!game.info().has_evaluation || game.is_quiet(board, move)) turns.push_back(turn);
  });
  std::ranges::sort(turns, {}, [&](std::size_t turn) { return derive(played.number, turn); });
  turns.resize(std::min(turns.size(), most));

  const std::vector<std::string_view> words = split_words(played.moves);
  Samples samples;
  replay_chosen_turns(game, played, [&](const Board& board, int move, std::size_t turn) {
    if (std::ranges::count(turns, turn) == 0) return;
    // Every chess engine reads FEN, and quickly. In other games, each may have a dialect of its
    // own.
    Analysis::Position position{.position = played.position,
                                .roll = std::string(board.die()[board.face()].name),
                                .move = board.move_text(move)};
    if (game.info().is_chess) {
      position.position = board.position_text();
    } else {
      position.moves =
          trim(played.moves.substr(0, words[board.ply()].data() - played.moves.data()));
    }
    samples.push_back({.position = std::move(position),
                       .label = {.mover = board.mover(),
                                 .result = half_points(played.result, board.mover()) / 2.0,
                                 .turn = turn}});
  });
  return samples;
}

std::vector<Analysis::Position> spread_positions(const Samples& samples, std::size_t most) {
  std::vector<Analysis::Position> chosen(std::min(samples.size(), most));
  for (std::size_t i = 0; i < chosen.size(); ++i)
    chosen[i] = samples[i * samples.size() / chosen.size()].position;
  return chosen;
}

}  // namespace spar
