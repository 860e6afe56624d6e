// Self-play from every line of a few plies. Its results are an OpeningTable.
#pragma once

#include <cstdint>
#include <memory>

#include "coordinator/runs/base/run_kind.h"
#include "engine/rules/opening_tree.h"

namespace spar {

struct OpeningsSettings {
  std::int64_t games = 0;
  Location games_at;
  int plies = 2;
  Location plies_at;
  std::shared_ptr<const OpeningTree>
      tree;  // Every line of up to `plies`, once the run is prepared.
};

RunKind openings_kind();

}  // namespace spar
