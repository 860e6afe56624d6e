#include "coordinator/optimizers/probing/ladder.h"

namespace spar {

Ladder::Ladder(Contender start) : champion_(std::move(start)) { challenge(0, champion_); }

void Ladder::challenge(std::int64_t first_game, Contender challenger) {
  bouts_[first_game + (first_game % 2)] = {
      .challenger = std::move(challenger), .champion = champion_.player, .verdicts = verdicts_};
}

const Ladder::Bout& Ladder::bout_of(std::int64_t number) const {
  return std::prev(bouts_.upper_bound(number))->second;
}

// Equals would play the same game twice from one opening.
Trial Ladder::trial(std::int64_t number) const {
  const Bout& bout = bout_of(number);
  if (bout.challenger.player->options == bout.champion->options)
    return {.first = bout.champion, .second = bout.champion, .opening = number};
  if (number % 2 == 0)
    return {.first = bout.challenger.player, .second = bout.champion, .opening = number};
  return {.first = bout.champion, .second = bout.challenger.player, .opening = number - 1};
}

void Ladder::tell(std::int64_t number, Result result) {
  if (number % 2 == 0) {
    first_result_ = result;
  } else if (bout_of(number).verdicts == verdicts_ && trial(number).opening != number) {
    ++pairs_.at(pair_points(first_result_, result));
    last_counted_ = number;
  }
}

Ladder::Verdict Ladder::judge() {
  const int sign = significant_sign(pairs_);
  if (sign == 0) return Verdict::kOpen;
  if (sign > 0) {
    const Contender& winner = bout_of(last_counted_).challenger;
    Player player = *winner.player;
    player.name = champion_.player->name;
    champion_ = {.values = winner.values, .player = std::make_shared<Player>(std::move(player))};
  }
  ++verdicts_;
  was_weaker_ = sign < 0;
  pairs_ = {};
  return sign > 0 ? Verdict::kStronger : Verdict::kWeaker;
}

bool Ladder::is_behind() const {
  constexpr double kLeastLikelihood = 0.3;  // Of superiority.
  if (total(pairs_) == 0) return was_weaker_;
  const std::optional<double> likelihood = strength(pairs_).los;
  return likelihood ? *likelihood < kLeastLikelihood : mean_score(pairs_) < 0.5;
}

}  // namespace spar
