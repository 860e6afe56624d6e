#include "engine/search/position_scorer.h"

#include <atomic>
#include <string>

#include "engine/search/chance.h"

namespace spar {

std::unique_ptr<Game> make_uncapped_game(const GameInfo& info, RuleValues rules) {
  rules.merge(info.usual_rules());
  info.set_rule(rules, "max_plies", std::to_string(kMostPlies));
  return info.make(info, rules);
}

PositionScorer::PositionScorer(const GameInfo& info, const RuleValues& rules,
                               const Weights& weights, const Limit& limit) {
  BuiltIn setting = info.blank_engine();
  setting.weights = weights;
  engine_ = make_uncapped_game(info, rules)->engine(setting, limit, steady_now);
}

int PositionScorer::score(const Board& board) {
  const auto rolled = board.clone();
  if (rolled->ending().cause == kByMaxPlies) rolled->play_on();
  if (const Ending ending = rolled->ending(); ending.over())
    return sign_for(ending.result, board.mover()) * kWin;

  const std::atomic<bool> never = false;
  const int faces = static_cast<int>(board.die().size());
  if (faces <= 1) return engine_->choose(*rolled, {}, never).score;
  int chances = 0;
  for (int face = 0; face < faces; ++face) {
    rolled->roll(face);
    chances += chance_of(engine_->choose(*rolled, {}, never).score);
  }
  return score_of(chances / faces);
}

}  // namespace spar
