#include "coordinator/runs/base/head_to_head.h"

#include "coordinator/model/fingerprint.h"
#include "engine/search/luck_judge.h"

namespace spar {

Fixture HeadToHead::fixture(bool swapped, Opening opening) const {
  return {.first = swapped ? b_ : a_, .second = swapped ? a_ : b_, .opening = std::move(opening)};
}

void HeadToHead::add_game(const PlayedGame& game, Side side_of_a) {
  const std::array by_half_points = {&counts_.losses, &counts_.draws, &counts_.wins};
  ++*by_half_points.at(half_points(game.result, side_of_a));
  first_half_points_ += half_points(game.result, kFirst);
  ++counts_.endings[game.ending];
  counts_.faults.add(game);
}

void HeadToHead::add_pair(const PlayedGame& game, const PlayedGame& swapped,
                          std::uint64_t opening) {
  add_game(game, kFirst);
  add_game(swapped, kSecond);
  const int points = pair_points(game.result, swapped.result);
  ++counts_.pairs[points];
  if (!seen_.insert(derive(fingerprint(game), fingerprint(swapped))).second) return;
  ++counts_.distinct_pairs[points];
  clusters_.add(opening, points);
  luck_.add(points, (game.luck - swapped.luck) / 2.0 / kLuckPerPoint);
}

Evidence HeadToHead::evidence() const {
  return luck_.evidence().value_or(evidence_of(distinct(), design_effect()));
}

double HeadToHead::llr(const Sprt& sprt) const {
  const std::optional<double> adjusted = luck_.llr(sprt);
  return adjusted ? *adjusted : spar::llr(distinct(), sprt, design_effect());
}

PairingResult HeadToHead::result() const {
  PairingResult result = counts_;
  result.distinct_openings = openings();
  result.effective_pairs = effective_pairs(distinct(), design_effect());
  if (const auto games = static_cast<double>(result.games()); games > 0)
    result.first_score = static_cast<double>(first_half_points_) / 2 / games;
  if (const auto adjusted = luck_.evidence()) {
    result.luck = {.score = adjusted->score,
                   .worth = adjusted->pairs / static_cast<double>(total(distinct()))};
  }
  result.strength = strength();
  return result;
}

}  // namespace spar
