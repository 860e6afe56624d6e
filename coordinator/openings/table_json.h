#pragma once

#include "coordinator/json.h"
#include "coordinator/openings/line_values.h"

namespace spar {

// `start`, `lines` and `transpositions`, as docs/openings.md describes them.
Json opening_table_json(const OpeningTree& tree, const LineValues& values);

}  // namespace spar
