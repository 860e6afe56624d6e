#include "worker/tasks/game_loop.h"

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>

#include <fmt/core.h>

#include "engine/games/chess/endgame.h"
#include "engine/rules/turn.h"
#include "engine/search/guide.h"
#include "engine/search/luck_judge.h"
#include "worker/players/game_player.h"
#include "worker/players/read_player.h"
#include "worker/tasks/adjudicator.h"
#include "worker/tasks/tablebases.h"

namespace spar {
namespace {

Guide read_guide(const v1::Batch& batch, const Game& game) {
  if (!batch.has_guide()) return {};
  return {.among = static_cast<int>(std::min(batch.guide().random_among(), 1U << 30)),
          .weights = read_built_in(batch.guide().evaluation(), game).weights,
          .rules = {batch.rules().begin(), batch.rules().end()}};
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

// Against an external engine, which searches by the wall clock, the built-in one does too, so that
// a busy machine slows both alike.
std::array<GamePlayer, 2> players_of(const Game& game, const v1::Batch& batch,
                                     const v1::Fixture& fixture, EnginePool& engines,
                                     Timers timers) {
  const v1::Player& first = player_at(batch, fixture.first());
  const v1::Player& second = player_at(batch, fixture.second());
  const Now search_time =
      first.has_external() || second.has_external() ? timers.wall : timers.processor;
  return {GamePlayer(game, first, engines, search_time, timers.processor),
          GamePlayer(game, second, engines, search_time, timers.processor)};
}

class GameLoop {
 public:
  GameLoop(const Game& game, const v1::Batch& batch, const v1::Fixture& fixture,
           EnginePool& engines, const Tablebases* tablebases, Timers timers)
      : has_rules_(game.info().has_rules),
        seed_(fixture.seed()),
        opened_(open_game(game,
                          {.position = fixture.position(),
                           .moves = fixture.moves(),
                           .random_plies = static_cast<int>(fixture.random_plies()),
                           .seed = seed_},
                          read_guide(batch, game))),
        players_(players_of(game, batch, fixture, engines, timers)),
        adjudicator_(batch.resign(), batch.draw()),
        tablebase_men_(static_cast<int>(batch.tablebases())),
        tablebases_(tablebases) {
    if (std::ranges::any_of(players_, &GamePlayer::external))
      position_.emplace(game, fixture.position(), opened_.moves);
    if (batch.has_judge()) {
      judge_.emplace(game, read_built_in(batch.judge().evaluation(), game),
                     static_cast<int>(std::clamp(batch.judge().nodes(), 1U, 1U << 20)));
    }
    played_.set_opening_plies(opened_.board->ply());
  }

  v1::PlayedGame play(const std::atomic<bool>& stop, std::atomic<std::int64_t>& plies) {
    Ending ending;
    try {
      for (ending = current_ending(); !ending.over(); ending = current_ending(), ++plies)
        take_turn(stop);
      players_[answering_].release();
    } catch (const Fault& fault) {
      ending = {.result = win_for(other(answering_)), .cause = fault.cause()};
      record_fault(fault);
    }
    players_[other(answering_)].release();
    played_.set_moves(std::move(opened_.moves));
    played_.set_result(to_proto(ending.result));
    played_.set_ending(std::string(ending.cause));
    if (judge_) played_.set_luck(judge_->luck());
    return std::move(played_);
  }

 private:
  // Whether the game is over. If not, it also finds whose turn it is.
  Ending current_ending() {
    const Board& board = *opened_.board;
    const GameStatus status = has_rules_ ? GameStatus{.mover = board.mover()} : ask_engines();
    if (status.result != Result::kUnfinished) return {.result = status.result, .cause = kByRules};
    answering_ = status.mover;
    if (board.ending().over()) return board.ending();
    if (!chess::is_in_tablebases(board, tablebase_men_)) return adjudicator_.verdict(board.ply());
    return {.result = tablebases_ != nullptr ? tablebases_->result_of(board) : Result::kDraw,
            .cause = kByTablebase};
  }

  GameStatus ask_engines() {
    for (const GamePlayer& player : players_) player.external()->query_status(position().text());
    std::array<GameStatus, 2> views;
    for (const Side side : {kFirst, kSecond}) {
      answering_ = side;
      try {
        views[side] = players_[side].external()->await_game_status();
      } catch (const Fault& fault) {
        if (fault.cause() == kByCrash) throw;
        // No forfeit: the fault may lie with the other's last move, or with the book.
        throw Problem(Problem::Scope::kRun,
                      fmt::format("the engines do not agree on a position: {} {}",
                                  players_[side].name(), fault.what()),
                      fault.evidence());
      }
    }
    if (views[kFirst] == views[kSecond]) return views[kFirst];
    throw Problem(
        Problem::Scope::kRun,
        fmt::format("the engines disagree about the rules: {} says that {}, and {} that {}",
                    players_[kFirst].name(), game_status_text(views[kFirst]),
                    players_[kSecond].name(), game_status_text(views[kSecond])),
        {position().text()});
  }

  void take_turn(const std::atomic<bool>& stop) {
    Board& board = *opened_.board;
    roll_die(board, seed_);
    if (judge_) judge_->judge(board);
    GamePlayer& player = players_[answering_];
    const Reply reply = player.external() != nullptr
                            ? player.ask(board, answering_, position(), players_[other(answering_)])
                            : player.search(board, stop);

    played_.add_scores(reply.info.score);
    played_.add_depths(reply.info.depth);
    // A repeatable game records no times, so that playing it again gives the same bytes.
    if (position_ || std::ranges::any_of(players_, &GamePlayer::is_timed)) {
      played_.add_milliseconds(static_cast<std::uint32_t>(
          std::chrono::round<std::chrono::milliseconds>(reply.used).count()));
    }
    adjudicator_.add_score(answering_, reply.info.score);
    if (position_) position_->add(board, reply.move);
    play_and_write(board, reply.move, opened_.moves);
  }

  void record_fault(const Fault& fault) {
    played_.add_fault(printable(fmt::format("{} {}", players_[answering_].name(), fault.what())));
    for (const std::string& line : fault.evidence()) played_.add_fault(line);
  }

  [[nodiscard]] const PositionLine& position() const {
    if (!position_) throw std::logic_error("no player of this game is external");
    return *position_;
  }

  bool has_rules_;
  std::uint64_t seed_;
  OpenedGame opened_;
  std::array<GamePlayer, 2> players_;
  Adjudicator adjudicator_;
  int tablebase_men_;
  const Tablebases* tablebases_;
  std::optional<LuckJudge> judge_;
  std::optional<PositionLine> position_;  // If a player is external.
  Side answering_ = kFirst;               // Whoever is being waited for, and would be at fault.
  v1::PlayedGame played_;
};

}  // namespace

v1::PlayedGame play_game(const Game& game, const v1::Batch& batch, int index, EnginePool& engines,
                         const Tablebases* tablebases, Timers timers, const std::atomic<bool>& stop,
                         std::atomic<std::int64_t>& plies) {
  return GameLoop(game, batch, batch.fixtures(index), engines, tablebases, timers)
      .play(stop, plies);
}

}  // namespace spar
