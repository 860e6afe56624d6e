#include "coordinator/tuning/regression/observations.h"

#include "engine/random.h"

namespace spar {
namespace {

// For each turn after the opening, the chance of winning that its mover really had. The result
// alone is unbiased but noisy, and the search's score the reverse. So this averages the scores of
// that turn and the later ones, and at last the result, with geometrically falling weights: the
// lambda-return of temporal-difference learning.
std::vector<double> targets_of(const PlayedGame& game, Side first_mover) {
  constexpr double kLambda = 0.8;
  std::vector<double> targets(game.scores.size());
  double later = half_points(game.result, first_mover) / 2.0;
  for (std::size_t turn = targets.size(); turn-- > 0;) {
    const auto for_mover = [&](double chance) { return turn % 2 == 0 ? chance : 1 - chance; };
    const double seen = winning_chance(game.scores[turn]);
    later = (kLambda * later) + ((1 - kLambda) * for_mover(seen));
    targets[turn] = for_mover(later);
  }
  return targets;
}

class Observer {
 public:
  Observer(const Game& game, std::size_t keep_one_in)
      : game_(&game), keep_one_in_(keep_one_in), terms_(game.info().weights.size()) {}

  void add(const PlayedGame& played) {
    std::vector<double> targets;
    replay_chosen_turns(*game_, played, [&](const Board& board, int move, std::size_t turn) {
      if (turn == 0) targets = targets_of(played, board.mover());
      if (derive(played.number, turn) % keep_one_in_ == 0 && game_->is_quiet(board, move))
        add_position(board, targets[turn]);
    });
    game_ends_.push_back(static_cast<int>(targets_.size()));
  }

  [[nodiscard]] Observations finish() const {
    using Terms = decltype(Observations::terms);
    return {.terms = Eigen::Map<const Terms>(std::ssize(targets_), std::ssize(terms_),
                                             std::ssize(values_), row_starts_.data(),
                                             columns_.data(), values_.data()),
            .targets = Eigen::VectorXd::Map(targets_.data(), std::ssize(targets_)),
            .game_ends = game_ends_};
  }

 private:
  void add_position(const Board& board, double target) {
    game_->count_terms(board, terms_);
    for (int column = 0; column < std::ssize(terms_); ++column) {
      if (terms_[column] == 0) continue;
      columns_.push_back(column);
      values_.push_back(terms_[column]);
    }
    row_starts_.push_back(static_cast<int>(values_.size()));
    targets_.push_back(target);
  }

  const Game* game_;
  std::size_t keep_one_in_;
  std::vector<double> terms_;
  std::vector<int> row_starts_{0};
  std::vector<int> columns_;
  std::vector<double> values_;
  std::vector<double> targets_;
  std::vector<int> game_ends_;
};

}  // namespace

Observations observe(const Game& game, const std::deque<PlayedGame>& games,
                     std::size_t most_positions) {
  std::size_t positions = 0;
  for (const PlayedGame& played : games) positions += played.scores.size();
  Observer observer(game, 1 + (positions / most_positions));
  for (const PlayedGame& played : games) observer.add(played);
  return observer.finish();
}

}  // namespace spar
