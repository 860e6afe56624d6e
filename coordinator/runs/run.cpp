#include "coordinator/runs/run.h"

#include <nlohmann/json.hpp>

#include "coordinator/runs/match_run.h"
#include "coordinator/runs/openings_run.h"
#include "coordinator/runs/tune_run.h"

namespace spar {

Json Run::estimates() const { return nullptr; }

std::vector<Fixture> fixtures_of(const Run& run, Range range) {
  std::vector<Fixture> fixtures;
  fixtures.reserve(range.size());
  for (std::int64_t number = range.first; number < range.end; ++number)
    fixtures.push_back(run.fixture(number));
  return fixtures;
}

std::unique_ptr<Run> make_run(const Config& config, std::vector<Step> known_steps) {
  if (std::holds_alternative<MatchSettings>(config.settings)) {
    return std::make_unique<MatchRun>(config);
  }
  if (std::holds_alternative<OpeningsSettings>(config.settings)) {
    return std::make_unique<OpeningsRun>(config);
  }
  return std::make_unique<TuneRun>(config, make_optimizer(config, std::move(known_steps)));
}

}  // namespace spar
