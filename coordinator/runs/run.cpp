#include "coordinator/runs/run.h"

#include "coordinator/runs/match_run.h"
#include "coordinator/runs/openings_run.h"
#include "coordinator/runs/tune_run.h"
#include "coordinator/tuning/regression.h"
#include "coordinator/tuning/spsa.h"

namespace spar {

std::unique_ptr<Run> make_run(const Config& config, std::vector<Step> known_steps) {
  if (std::holds_alternative<MatchSettings>(config.settings)) {
    return std::make_unique<MatchRun>(config);
  }
  if (std::holds_alternative<OpeningsSettings>(config.settings)) {
    return std::make_unique<OpeningsRun>(config);
  }
  if (std::get<TuneSettings>(config.settings).method == TuneMethod::kSpsa) {
    return std::make_unique<TuneRun>(config, std::make_unique<Spsa>(config));
  }
  return std::make_unique<TuneRun>(config,
                                   std::make_unique<Regression>(config, std::move(known_steps)));
}

}  // namespace spar
