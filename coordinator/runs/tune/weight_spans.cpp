#include "coordinator/runs/tune/weight_spans.h"

#include "engine/base/random.h"
#include "engine/rules/turn.h"

namespace spar {

std::vector<int> weight_spans(const Game& game) {
  constexpr int kGames = 100;
  constexpr int kPlies = 60;
  constexpr double kLeastSize = 0.5;  // Of a term that is seldom or never seen.

  std::vector<double> terms(game.info().weights.size());
  std::vector<double> squares(terms.size());
  int positions = 0;
  for (int number = 0; number < kGames; ++number) {
    Random random(number);
    const auto board = game.board("");
    for (; board->ply() < kPlies && !board->ending().over(); ++positions) {
      game.count_terms(*board, terms);
      for (std::size_t i = 0; i < terms.size(); ++i) squares[i] += terms[i] * terms[i];
      roll_die(*board, number);
      board->play(random.below(board->legal_count()));
    }
  }

  std::vector<int> spans(terms.size());
  std::ranges::transform(squares, spans.begin(), [&](double sum) {
    const double size = std::sqrt(sum / positions);
    return static_cast<int>(std::ceil(kScorePerLogit / std::max(size, kLeastSize)));
  });
  return spans;
}

}  // namespace spar
