#include "worker/seat.h"

#include <algorithm>

#include "worker/abandoned.h"
#include "worker/read_player.h"

namespace spar {

Seat::Seat(const Game& game, const v1::Player& player, EnginePool& engines, Now now)
    : game_(&game),
      player_(&player),
      engines_(&engines),
      now_(now),
      limit_(read_limit(player.limit())),
      clock_(Clock::at_start(limit_)) {
  if (player.has_external()) {
    external_ = engines.take(player);
  } else {
    built_in_ = game.engine(read_built_in(player.built_in(), game), limit_, now);
  }
}

Reply Seat::search(const Board& board, const std::atomic<bool>& stop) {
  const Instant start = now_();
  const Choice choice = built_in_->choose(board, clock_, stop);
  if (stop) throw Abandoned();
  const Duration used = now_() - start;
  if (limit_.has_clock() && used > clock_.left) throw Fault(kByTime, "lost on time", {});
  clock_ = clock_.after(used, limit_);
  return {
      .move = choice.move, .info = {.score = choice.score, .depth = choice.depth}, .used = used};
}

Reply Seat::ask(const Board& board, Side side, const PositionLine& position, const Seat& opponent) {
  const Answer answer =
      external_->search(position.text(), go_for(board, side, opponent), time_allowed());
  clock_ = clock_.after(answer.used, limit_);
  return {.move = external_->legal_move(*game_, board, answer),
          .info = answer.info,
          .used = answer.used};
}

void Seat::release() {
  if (external_) engines_->give_back(*player_, std::move(external_));
}

Go Seat::go_for(const Board& board, Side side, const Seat& opponent) const {
  Go go{.nodes = limit_.nodes,
        .depth = limit_.depth,
        .movetime = limit_.movetime,
        .roll = board.die()[board.face()].name};
  if (!limit_.has_clock()) return go;
  go.moves_to_go = clock_.moves_to_go;
  for (const Side each : {kFirst, kSecond}) {
    // Some engines read both clocks or neither, so an opponent without one gets the mover's.
    const Seat& seat = each != side && opponent.limit_.has_clock() ? opponent : *this;
    go.left[each] = std::max(seat.clock_.left, Duration(1));
    go.increments[each] = seat.limit_.increment;
  }
  return go;
}

std::optional<Duration> Seat::time_allowed() const {
  if (!limit_.timed()) return std::nullopt;
  const Duration for_move = limit_.movetime > Duration() ? limit_.movetime : Duration::max();
  return (limit_.has_clock() ? std::min(clock_.left, for_move) : for_move) +
         Duration(player_->external().time_margin_ns());
}

}  // namespace spar
