#include "engine/search/human_game.h"

#include <optional>

#include <fmt/core.h>

#include "engine/base/input_error.h"
#include "engine/base/random.h"
#include "engine/rules/turn.h"

namespace spar {

Limit limit_of_level(int level) {
  Limit limit{.nodes = 1, .movetime = std::chrono::seconds(10)};
  for (int i = 0; i < level; ++i) limit.nodes *= 10;
  return limit;
}

HumanGame::HumanGame(const Game& game, std::string position, std::uint64_t seed)
    : game_(&game),
      position_(position.empty() ? game.numbered_start(Random(seed).below(game.start_count()))
                                 : std::move(position)),
      seed_(seed),
      board_(game.board(position_)) {
  roll_die(*board_, seed_);
}

void HumanGame::refuse_if_over() const {
  if (const Ending ending = board_->ending(); ending.over()) {
    throw InputError(
        fmt::format("the game is over: {} by {}", result_text(ending.result), ending.cause));
  }
}

void HumanGame::play(std::string_view move) {
  refuse_if_over();
  play(board_->find_move(move));
}

void HumanGame::play(int move) {
  moves_.push_back(move);
  play_and_write(*board_, move, turns_);
  roll_die(*board_, seed_);
}

SearchResult HumanGame::think(const BuiltIn& setting, const Limit& limit,
                              const std::atomic<bool>& stop) const {
  refuse_if_over();
  return game_->engine(setting, limit, steady_now)->choose(*board_, {}, stop);
}

bool HumanGame::take_back(Side side) {
  HumanGame again(*game_, position_, seed_);
  std::optional<std::size_t> last_choice;
  for (const int move : moves_) {
    if (again.board_->mover() == side && !must_pass(*again.board_))
      last_choice = again.moves_.size();
    again.play(move);
  }
  if (!last_choice) return false;
  again = HumanGame(*game_, position_, seed_);
  for (std::size_t ply = 0; ply < *last_choice; ++ply) again.play(moves_[ply]);
  *this = std::move(again);
  return true;
}

}  // namespace spar
