#include "coordinator/runs/openings/observed_openings.h"

#include "coordinator/model/fingerprint.h"
#include "engine/rules/turn.h"

namespace spar {

void ObservedOpenings::add(const Game& game, const PlayedGame& played) {
  if (played.result == Result::kUnfinished) {
    ++unfinished_;
    return;
  }
  const auto board = game.board(played.position);
  if (tree_ && played.position.empty() && !tree_->begins_at(*board)) {
    from_elsewhere_ += tallies_[0].games() + (waiting_ ? 1 : 0);
    tree_.reset();
    tallies_.clear();
    waiting_.reset();
  }
  if (!tree_) tree_.emplace(game, Opening{.position = played.position});
  if (!tree_->begins_at(*board)) {
    ++from_elsewhere_;
    return;
  }

  const auto turns = split_words(played.moves);
  Traced traced{.first = played.first,
                .second = played.second,
                .path = {0},
                .outcome = {.result = played.result, .plies = static_cast<int>(turns.size())},
                .fingerprint = derive(derive(fingerprint(played), played.first), played.second)};
  // People play on through draws that nobody claims, but the tree's lines end there.
  for (int ply = 0; ply < std::min(plies_, traced.outcome.plies) && !board->ending().over();
       ++ply) {
    const int move = read_turn(*board, turns[ply]);
    const int face = board->face();
    board->play(move);
    if (board->ending().over() && board->ending().result != played.result) break;
    const auto node = tree_->follow(traced.path.back(), face, *board);
    if (!node) break;
    traced.path.push_back(*node);
  }
  tallies_.resize(tree_->nodes().size());

  // Two games in a row, with the same line and the players' colours swapped, are a pair.
  if (waiting_ && waiting_->path == traced.path && waiting_->first == traced.second &&
      waiting_->second == traced.first && traced.first != traced.second) {
    count(*waiting_, &traced);
    waiting_.reset();
    return;
  }
  if (waiting_) count(*waiting_, nullptr);
  waiting_ = std::move(traced);
}

void ObservedOpenings::count(const Traced& game, const Traced* partner) {
  std::vector<GameOutcome> unit = {game.outcome};
  if (partner != nullptr) unit.push_back(partner->outcome);
  const bool is_repeat =
      !seen_.insert(derive(game.fingerprint, partner != nullptr ? partner->fingerprint : 0)).second;
  for (const int node : game.path) tallies_[node].add_unit(unit, is_repeat);
}

OpeningTable ObservedOpenings::finish() {
  if (waiting_) count(*waiting_, nullptr);
  if (!tree_) throw InputError("there is no game with a result");
  return make_table(*tree_, observed_values(*tree_, tallies_), plies_,
                    "play goes on as it did in these games");
}

}  // namespace spar
