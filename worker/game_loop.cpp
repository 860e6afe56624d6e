#include "worker/game_loop.h"

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

#include "engine/game/opening.h"
#include "engine/game/turn.h"
#include "worker/adjudicator.h"

namespace spar {
namespace {

// A player in one game, with its clock.
struct Seat {
  Limit limit;
  std::unique_ptr<Engine> engine;
  Duration time_left{};

  // Charges a move to the clock. False if the flag fell.
  bool charge(Duration used) {
    if (!limit.has_clock()) return true;
    if (used > time_left) return false;
    time_left += limit.increment - used;
    return true;
  }
};

Weights read_weights(const v1::BuiltIn& engine, const Game& game) {
  Weights weights(engine.weights().begin(), engine.weights().end());
  const auto in_range = [](int weight) { return weight >= -kMaxWeight && weight <= kMaxWeight; };
  if (weights.size() != game.info().weights.size() || !std::ranges::all_of(weights, in_range)) {
    throw std::runtime_error("a batch's weights do not fit its game");
  }
  return weights;
}

Guide read_guide(const v1::Batch& batch, const Game& game) {
  if (!batch.has_guide()) return {};
  return {.among = static_cast<int>(std::min(batch.guide().among(), 1U << 30)),
          .weights = read_weights(batch.guide().evaluation(), game)};
}

Seat take_seat(const Game& game, const v1::Batch& batch, std::uint32_t index, Now now) {
  if (index >= static_cast<std::uint32_t>(batch.players_size())) {
    throw std::runtime_error("a fixture names a player that its batch lacks");
  }
  const v1::Player& player = batch.players(static_cast<int>(index));
  const Weights weights = read_weights(player.built_in(), game);
  const Limit limit{.nodes = player.limit().nodes(),
                    .depth = std::min(player.limit().depth(), kMaxDepth),
                    .movetime = Duration(player.limit().movetime_ns()),
                    .clock = Duration(player.limit().clock_ns()),
                    .increment = Duration(player.limit().increment_ns())};
  if (limit.nodes <= 0 && limit.depth <= 0 && !limit.timed()) {
    throw std::runtime_error("a player has no limit");
  }
  return {.limit = limit, .engine = game.engine(weights, limit, now), .time_left = limit.clock};
}

v1::Result to_proto(Result result) {
  if (result == Result::kDraw) return v1::RESULT_DRAW;
  return result == Result::kFirstWins ? v1::RESULT_FIRST_WINS : v1::RESULT_SECOND_WINS;
}

}  // namespace

std::optional<v1::PlayedGame> play_game(const Game& game, const v1::Batch& batch, int index,
                                        Now now, const std::atomic<bool>& stop) {
  const v1::Fixture& fixture = batch.fixtures(index);
  std::array seats = {take_seat(game, batch, fixture.first(), now),
                      take_seat(game, batch, fixture.second(), now)};
  auto [board, moves] = open_game(game,
                                  {.position = fixture.position(),
                                   .moves = fixture.moves(),
                                   .random_plies = static_cast<int>(fixture.random_plies()),
                                   .seed = fixture.seed()},
                                  read_guide(batch, game));
  Adjudicator adjudicator(batch.resign(), batch.draw());
  v1::PlayedGame played;
  played.set_opening_plies(board->ply());

  Ending ending = board->ending();
  while (!ending.over()) {
    roll_die(*board, fixture.seed());
    Seat& seat = seats[board->mover()];
    const Instant start = now();
    const Choice choice = seat.engine->choose(*board, seat.time_left, stop);
    if (stop) return std::nullopt;
    if (!seat.charge(now() - start)) {
      ending = {.result = win_for(other(board->mover())), .cause = kByTime};
      break;
    }
    played.add_scores(choice.score);
    adjudicator.hear(board->mover(), choice.score);
    play_and_write(*board, choice.move, moves);
    ending = board->ending().over() ? board->ending() : adjudicator.verdict(board->ply());
  }
  played.set_moves(std::move(moves));
  played.set_result(to_proto(ending.result));
  played.set_ending(std::string(ending.cause));
  return played;
}

}  // namespace spar
