#include "worker/game_loop.h"

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>

#include <fmt/core.h>

#include "engine/game/opening.h"
#include "engine/game/turn.h"
#include "worker/adjudicator.h"
#include "worker/read_player.h"
#include "worker/seat.h"

namespace spar {
namespace {

Guide read_guide(const v1::Batch& batch, const Game& game) {
  if (!batch.has_guide()) return {};
  return {.among = static_cast<int>(std::min(batch.guide().random_among(), 1U << 30)),
          .weights = read_built_in(batch.guide().evaluation(), game).weights};
}

const v1::Player& player_at(const v1::Batch& batch, std::uint32_t index) {
  if (index >= static_cast<std::uint32_t>(batch.players_size())) {
    throw std::runtime_error("a fixture names a player that its batch lacks");
  }
  return batch.players(static_cast<int>(index));
}

v1::Result to_proto(Result result) {
  if (result == Result::kDraw) return v1::RESULT_DRAW;
  return result == Result::kFirstWins ? v1::RESULT_FIRST_WINS : v1::RESULT_SECOND_WINS;
}

class GameLoop {
 public:
  GameLoop(const Game& game, const v1::Batch& batch, const v1::Fixture& fixture,
           EnginePool& engines, Now now)
      : knows_rules_(game.info().knows_rules()),
        seed_(fixture.seed()),
        opened_(open_game(game,
                          {.position = fixture.position(),
                           .moves = fixture.moves(),
                           .random_plies = static_cast<int>(fixture.random_plies()),
                           .seed = seed_},
                          read_guide(batch, game))),
        seats_{Seat(game, player_at(batch, fixture.first()), engines, now),
               Seat(game, player_at(batch, fixture.second()), engines, now)},
        adjudicator_(batch.resign(), batch.draw()) {
    if (std::ranges::any_of(seats_, &Seat::external))
      position_.emplace(game, fixture.position(), opened_.moves);
    played_.set_opening_plies(opened_.board->ply());
  }

  v1::PlayedGame play(const std::atomic<bool>& stop, std::atomic<std::int64_t>& plies) {
    Ending ending;
    try {
      for (ending = judge(); !ending.over(); ending = judge(), ++plies) take_turn(stop);
      seats_[answering_].release();
    } catch (const Fault& fault) {
      ending = {.result = win_for(other(answering_)), .cause = fault.cause()};
      if (seats_[answering_].external() != nullptr) keep(fault);
    }
    seats_[other(answering_)].release();
    played_.set_moves(std::move(opened_.moves));
    played_.set_result(to_proto(ending.result));
    played_.set_ending(std::string(ending.cause));
    return std::move(played_);
  }

 private:
  // Also finds whose turn it is.
  Ending judge() {
    const Board& board = *opened_.board;
    const Standing standing = knows_rules_ ? Standing{.mover = board.mover()} : ask_engines();
    if (standing.result != Result::kUnfinished)
      return {.result = standing.result, .cause = kByRules};
    answering_ = standing.mover;
    return board.ending().over() ? board.ending() : adjudicator_.verdict(board.ply());
  }

  Standing ask_engines() {
    for (const Seat& seat : seats_) seat.external()->ask_standing(position().text());
    std::array<Standing, 2> views;
    for (const Side side : {kFirst, kSecond}) {
      answering_ = side;
      try {
        views[side] = seats_[side].external()->await_standing();
      } catch (const Fault& fault) {
        if (fault.cause() == kByCrash) throw;
        // The blame may as well lie with the other's last move, or with the book.
        throw Problem(Problem::Scope::kRun,
                      fmt::format("the engines do not agree on a position: {} {}",
                                  seats_[side].name(), fault.what()),
                      fault.evidence());
      }
    }
    if (views[kFirst] == views[kSecond]) return views[kFirst];
    throw Problem(
        Problem::Scope::kRun,
        fmt::format("the engines disagree about the rules: {} says that {}, and {} that {}",
                    seats_[kFirst].name(), standing_text(views[kFirst]), seats_[kSecond].name(),
                    standing_text(views[kSecond])),
        {position().text()});
  }

  void take_turn(const std::atomic<bool>& stop) {
    Board& board = *opened_.board;
    roll_die(board, seed_);
    Seat& seat = seats_[answering_];
    const Reply reply = seat.external() != nullptr
                            ? seat.ask(board, answering_, position(), seats_[other(answering_)])
                            : seat.search(board, stop);

    played_.add_scores(reply.info.score);
    played_.add_depths(reply.info.depth);
    // Times would be the one thing to differ between two plays of a repeatable game.
    if (position_ || std::ranges::any_of(seats_, &Seat::is_timed)) {
      played_.add_milliseconds(static_cast<std::uint32_t>(
          std::chrono::round<std::chrono::milliseconds>(reply.used).count()));
    }
    adjudicator_.hear(answering_, reply.info.score);
    if (position_) position_->add(board, reply.move);
    play_and_write(board, reply.move, opened_.moves);
  }

  void keep(const Fault& fault) {
    played_.add_fault(printable(fmt::format("{} {}", seats_[answering_].name(), fault.what())));
    for (const std::string& line : fault.evidence()) played_.add_fault(line);
  }

  [[nodiscard]] const PositionLine& position() const {
    if (!position_) throw std::logic_error("no player of this game is external");
    return *position_;
  }

  bool knows_rules_;
  std::uint64_t seed_;
  OpenedGame opened_;
  std::array<Seat, 2> seats_;
  Adjudicator adjudicator_;
  std::optional<PositionLine> position_;  // If a player is external.
  Side answering_ = kFirst;               // Whoever is being waited for, and would be at fault.
  v1::PlayedGame played_;
};

}  // namespace

v1::PlayedGame play_game(const Game& game, const v1::Batch& batch, int index, EnginePool& engines,
                         Now now, const std::atomic<bool>& stop, std::atomic<std::int64_t>& plies) {
  return GameLoop(game, batch, batch.fixtures(index), engines, now).play(stop, plies);
}

}  // namespace spar
