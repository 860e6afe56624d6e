#include "coordinator/optimizers/regression/observations.h"

#include <unordered_map>
#include <unordered_set>

#include "coordinator/model/fingerprint.h"
#include "coordinator/optimizers/regression/targets.h"
#include "engine/rules/turn.h"

namespace spar {
namespace {

class Observer {
 public:
  Observer(const Game& game, std::size_t keep_one_in)
      : game_(&game), keep_one_in_(keep_one_in), terms_(game.info().weights.size()) {}

  void add(const PlayedGame& played) {
    std::vector<double> targets;
    replay_chosen_turns(*game_, played, [&](const Board& board, int move, std::size_t turn) {
      if (turn == 0) {
        targets = lambda_returns(played.scores, half_points(played.result, board.mover()) / 2.0,
                                 kScorePerLogit, kUsualLambda);
      }
      if (derive(played.number, turn) % keep_one_in_ == 0 && game_->is_quiet(board, move))
        add_position(board, targets[turn]);
    });
  }

  void end_opening() { opening_ends_.push_back(static_cast<int>(targets_.size())); }

  [[nodiscard]] Observations finish() const {
    return {.terms = Eigen::Map<const Terms>(std::ssize(targets_), std::ssize(terms_),
                                             std::ssize(values_), row_starts_.data(),
                                             columns_.data(), values_.data()),
            .targets = Eigen::VectorXd::Map(targets_.data(), std::ssize(targets_)),
            .opening_ends = opening_ends_};
  }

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

 private:
  const Game* game_;
  std::size_t keep_one_in_;
  std::vector<double> terms_;
  std::vector<int> row_starts_{0};
  std::vector<int> columns_;
  std::vector<double> values_;
  std::vector<double> targets_;
  std::vector<int> opening_ends_;
};

}  // namespace

Observations observe(const Game& game, const std::deque<PlayedGame>& games,
                     const OpeningKey& opening_key, std::size_t most_positions) {
  std::unordered_set<std::uint64_t> seen;
  std::unordered_map<std::uint64_t, std::size_t> places;
  std::vector<std::vector<const PlayedGame*>> by_opening;
  std::size_t positions = 0;
  for (const PlayedGame& played : games) {
    if (!seen.insert(fingerprint(played)).second) continue;
    const auto [place, is_new] = places.try_emplace(opening_key(played), by_opening.size());
    if (is_new) by_opening.emplace_back();
    by_opening[place->second].push_back(&played);
    positions += played.scores.size();
  }

  Observer observer(game, 1 + (positions / most_positions));
  for (const auto& opening : by_opening) {
    for (const PlayedGame* played : opening) observer.add(*played);
    observer.end_opening();
  }
  return observer.finish();
}

Observations observe(const Game& game, const BuiltIn& setting, std::span<const Sample> samples) {
  const std::atomic<bool> never = false;
  const auto engine = game.engine(setting, {.depth = 1}, steady_now);
  Observer observer(game, 1);
  for (const auto& [position, label] : samples) {
    const auto board = game.board(position.position);
    play_through(*board, split_words(position.moves));
    board->play_on();
    board->roll(position.roll.empty() ? 0 : find_face(board->die(), position.roll));
    if (game.is_quiet(*board, engine->choose(*board, {}, never).move))
      observer.add_position(*board, label.result);
  }
  return observer.finish();
}

}  // namespace spar
