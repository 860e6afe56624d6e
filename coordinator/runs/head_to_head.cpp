#include "coordinator/runs/head_to_head.h"

#include <nlohmann/json.hpp>

#include "coordinator/runs/fingerprint.h"
#include "coordinator/stats/figures_json.h"
#include "engine/random.h"

namespace spar {

Fixture HeadToHead::fixture(bool swapped, Opening opening) const {
  return {.first = swapped ? b_ : a_, .second = swapped ? a_ : b_, .opening = std::move(opening)};
}

void HeadToHead::add_game(const PlayedGame& game, Side side_of_a) {
  ++games_[half_points(game.result, side_of_a)];
  ++endings_[game.ending];
  faults_.add(game);
}

bool HeadToHead::add_pair(const PlayedGame& game, const PlayedGame& swapped) {
  add_game(game, kFirst);
  add_game(swapped, kSecond);
  const int points = pair_points(game.result, swapped.result);
  ++pairs_[points];
  openings_.insert(opening_fingerprint(game));
  const bool is_new = seen_.insert(derive(fingerprint(game), fingerprint(swapped))).second;
  if (is_new) ++distinct_[points];
  return is_new;
}

Json HeadToHead::summary() const {
  Json summary = {{"players", Json::array({a_->name, b_->name})},
                  {"games", 2 * total(pairs_)},
                  {"wins", games_[2]},
                  {"draws", games_[1]},
                  {"losses", games_[0]},
                  {"pairs", pairs_},
                  {"distinct_pairs", distinct_},
                  {"distinct_openings", openings_.size()},

                  {"endings", endings_}};
  summary.update(faults_.summary());
  summary.update(strength_json(strength(distinct_)));
  return summary;
}

}  // namespace spar
