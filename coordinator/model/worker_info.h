#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "coordinator/model/games.h"
#include "coordinator/model/speed.h"

namespace spar {

// How a worker's build of spar plays one game.
struct GameVersion {
  int rules_revision = 1;
  std::uint64_t engine_signature = 0;
};

struct WorkerInfo {
  WorkerId id = 0;
  std::string name;
  std::int64_t cores = 1;
  Speed speed;
  std::map<std::string_view, GameVersion> games;  // The built-in ones that it can play.

  // Why it would not play that run's games as the coordinator does, if it would not.
  [[nodiscard]] std::optional<std::string> mismatch_with(const Config& config) const;
};

}  // namespace spar
