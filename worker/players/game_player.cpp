#include "worker/players/game_player.h"

#include <algorithm>

#include <fmt/core.h>

#include "worker/errors/abandoned.h"
#include "worker/players/read_player.h"

namespace spar {

GamePlayer::GamePlayer(const Game& game, const v1::Player& player, EnginePool& engines,
                       Now search_time, Now processor_time)
    : game_(&game),
      player_(&player),
      engines_(&engines),
      processor_time_(processor_time),
      limit_(read_limit(player.limit())),
      clock_(Clock::at_start(limit_)) {
  if (player.has_external()) {
    external_ = engines.take(player);
  } else {
    built_in_ = game.engine(read_built_in(player.built_in(), game), limit_, search_time);
  }
}

Reply GamePlayer::search(const Board& board, const std::atomic<bool>& stop) {
  // Reading processor time takes a system call, which would slow down untimed games.
  const Now now = limit_.timed() ? processor_time_ : steady_now;
  const Instant start = now();
  const SearchResult choice = built_in_->choose(board, clock_, stop);
  if (stop) throw Abandoned();
  const Duration used = now() - start;
  if (limit_.has_clock() && used > clock_.left) {
    throw Fault(kByTime, fmt::format("lost on time: it had {:.3g}s, and took {:.3g}s",
                                     seconds(clock_.left), seconds(used)));
  }
  clock_ = clock_.after(used, limit_);
  return {
      .move = choice.move, .info = {.score = choice.score, .depth = choice.depth}, .used = used};
}

Reply GamePlayer::ask(const Board& board, Side side, const PositionLine& position,
                      const GamePlayer& opponent) {
  // The built-in engine is not charged for waiting for a core, so neither is its opponent.
  const Charge charge = opponent.external() != nullptr ? Charge::kWallTime : Charge::kLessWaits;
  const Answer answer =
      external_->search(position.text(), go_for(board, side, opponent), time_allowed(), charge);
  clock_ = clock_.after(answer.used, limit_);
  return {.move = external_->legal_move(*game_, board, answer),
          .info = answer.info,
          .used = answer.used};
}

void GamePlayer::release() {
  if (external_) engines_->give_back(*player_, std::move(external_));
}

Go GamePlayer::go_for(const Board& board, Side side, const GamePlayer& opponent) const {
  Go go{.nodes = limit_.nodes,
        .depth = limit_.depth,
        .movetime = limit_.movetime,
        .roll = board.die()[board.face()].name};
  if (!limit_.has_clock()) return go;
  go.moves_to_go = clock_.moves_to_go;
  for (const Side each : {kFirst, kSecond}) {
    // Some engines read both clocks or neither, so an opponent without one gets the mover's.
    const GamePlayer& player = each != side && opponent.limit_.has_clock() ? opponent : *this;
    go.left[each] = std::max(player.clock_.left, Duration(1));
    go.increments[each] = player.limit_.increment;
  }
  return go;
}

std::optional<Duration> GamePlayer::time_allowed() const {
  if (!limit_.timed()) return std::nullopt;
  const Duration for_move = limit_.movetime > Duration() ? limit_.movetime : Duration::max();
  return (limit_.has_clock() ? std::min(clock_.left, for_move) : for_move) +
         Duration(player_->external().time_margin_ns());
}

}  // namespace spar
