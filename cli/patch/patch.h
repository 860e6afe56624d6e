#pragma once

#include <span>
#include <string>
#include <vector>

#include "coordinator/runs/tune/tune.h"

namespace spar {

struct SourceFile {
  std::string path;
  std::string bytes;
};

struct Patch {
  std::string diff;
  std::int64_t placed = 0;
  std::vector<std::string> unplaced;  // For each, a line that gives its values and the reason.
};

// Puts the tuned value in place of each start value that stands beside its parameter's name. A name
// may end in indices and a phase, as Mobility_2_7_mg does for an array of pairs. Whatever is in
// doubt is left alone.
Patch make_patch(std::span<const TunedParameter> parameters, std::span<const SourceFile> sources);

}  // namespace spar
