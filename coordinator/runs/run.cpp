#include "coordinator/runs/run.h"

#include "coordinator/runs/match_run.h"
#include "coordinator/runs/tune_run.h"
#include "coordinator/tuning/regression.h"
#include "engine/random.h"

namespace spar {

std::unique_ptr<Run> make_run(const Config& config, std::vector<Step> known_steps) {
  if (std::holds_alternative<MatchSettings>(config.settings)) {
    return std::make_unique<MatchRun>(config);
  }
  return std::make_unique<TuneRun>(config,
                                   std::make_unique<Regression>(config, std::move(known_steps)));
}

Opening opening_of(const Config& config, std::int64_t index) {
  return {.position = config.start_from.position,
          .moves = config.start_from.moves,
          .random_plies = config.start_from.random_plies,
          .seed = derive(config.seed, index)};
}

}  // namespace spar
