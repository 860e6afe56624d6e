#include "coordinator/runs/base/run.h"

#include <nlohmann/json.hpp>

namespace spar {

Json Run::estimates() const { return nullptr; }

std::vector<Fixture> fixtures_of(const Run& run, Range range) {
  std::vector<Fixture> fixtures;
  fixtures.reserve(range.size());
  for (std::int64_t number = range.first; number < range.end; ++number)
    fixtures.push_back(run.fixture(number));
  return fixtures;
}

}  // namespace spar
