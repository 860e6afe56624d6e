#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "coordinator/games.h"

namespace spar {

struct WorkerInfo {
  WorkerId id = 0;
  std::string name;
  std::int64_t cores = 1;
  std::int64_t speed = 0;                    // As in coordinator.proto.
  std::set<std::string, std::less<>> games;  // The built-in ones that it can play.
};

}  // namespace spar
