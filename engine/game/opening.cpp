#include "engine/game/opening.h"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "engine/game/turn.h"
#include "engine/input/input_error.h"
#include "engine/input/words.h"
#include "engine/random.h"
#include "engine/search/score.h"

namespace spar {

namespace {

// The evaluation after `move`, for the side that made it.
int rating_of(const Game& game, const Board& board, int move, const Weights& weights) {
  const auto next = board.clone();
  next->play(move);
  if (const Ending ending = next->ending(); ending.over()) {
    return sign_for(ending.result, board.mover()) * kWin;
  }
  std::vector<double> terms(weights.size());
  game.count_terms(*next, terms);
  return -static_cast<int>(std::inner_product(terms.begin(), terms.end(), weights.begin(), 0.0));
}

int draw_move(const Game& game, const Board& board, const Guide& guide, Random& random) {
  if (guide.among == 0 || guide.among >= board.legal_count())
    return random.below(board.legal_count());
  std::vector<std::pair<int, int>> ranked;
  ranked.reserve(board.legal_count());
  for (int move = 0; move < board.legal_count(); ++move) {
    ranked.emplace_back(rating_of(game, board, move, guide.weights), move);
  }
  std::ranges::sort(ranked, std::greater());
  return ranked[random.below(guide.among)].second;
}

}  // namespace

std::string standard_position(const Game& game, std::string_view position) {
  if (position.empty()) return "";
  const std::string text = game.board(position)->position_text();
  return text == game.board("")->position_text() ? "" : text;
}

OpenedGame open_game(const Game& game, const Opening& opening, const Guide& guide) {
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
      play_and_write(board, draw_move(game, board, guide, random), opened.moves);
    }
    if (!board.ending().over() || attempt == kAttempts) return opened;
  }
}

}  // namespace spar
