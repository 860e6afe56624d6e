#include "engine/search/luck_judge.h"

#include <atomic>

#include "engine/search/chance.h"

namespace spar {

LuckJudge::LuckJudge(const Game& game, const BuiltIn& setting, int nodes)
    : engine_(game.engine(setting, {.nodes = nodes}, steady_now)),
      faces_(std::ssize(game.board("")->die())) {}

void LuckJudge::judge(const Board& board) {
  const std::atomic<bool> never = false;
  const auto tried = board.clone();
  for (int face = 0; face < faces_; ++face) {
    tried->roll(face);
    const std::int64_t chance = chance_of(engine_->choose(*tried, {}, never).score);
    const std::int64_t weight = (face == board.face() ? faces_ : 0) - 1;
    luck_ += (board.mover() == kFirst ? weight : -weight) * chance;
  }
}

int LuckJudge::luck() const {
  return static_cast<int>(luck_ * kLuckPerPoint / (faces_ * 2 * kCertain));
}

}  // namespace spar
