#include "coordinator/runs/match_run.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace spar {

MatchRun::MatchRun(const Config& config)
    : config_(config),
      total_(std::get<MatchSettings>(config.settings).games),
      tally_(config.players[0], config.players[1]) {}

Fixture MatchRun::fixture(std::int64_t number) const {
  return tally_.fixture(number % 2 == 1, opening_of(config_, number / 2));
}

void MatchRun::absorb(const PlayedGame& game) {
  if (absorbed_++ % 2 == 0) {
    first_of_pair_ = game;
  } else {
    tally_.add_pair(first_of_pair_, game);
  }
}

Progress MatchRun::progress() const {
  const Strength figures = strength(tally_.distinct());
  if (!figures.elo || !figures.elo95) return {.total = total_};
  return {.total = total_,
          .note = fmt::format("Elo {:+.1f} ± {:.1f}", *figures.elo, *figures.elo95)};
}

Json MatchRun::summary() const { return {{"matches", Json::array({tally_.summary()})}}; }

}  // namespace spar
