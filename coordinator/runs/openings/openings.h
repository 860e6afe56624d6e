// Self-play from every line of a few plies, or from a tree that grows. Its results are an
// OpeningTable.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "coordinator/runs/base/run_kind.h"
#include "engine/records/opening_names.h"
#include "engine/rules/opening_tree.h"

namespace spar {

struct OpeningsSettings {
  std::int64_t games = 0;
  Location games_at;
  bool grows = false;
  int plies = 2;
  Location plies_at;
  std::vector<InputFile> name_lists;

  // These are set when the run is prepared.
  std::shared_ptr<const OpeningNames> names;
  std::shared_ptr<const OpeningTree> tree;  // Every line of up to `plies`, unless it grows.
};

RunKind openings_kind();

// In words: the random plies, and who plays the rest.
std::string play_after_tree(const Config& config);

}  // namespace spar
