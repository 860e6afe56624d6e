#pragma once

#include "coordinator/json.h"
#include "coordinator/openings/line_values.h"

namespace spar {

// `start`, `lines` and `transpositions`, as docs/openings.md describes them.
Json opening_table_json(const OpeningTree& tree, const LineValues& values);

// Whether a run's summary has one, though its lines may have been left out.
bool has_opening_table(const Json& summary);
// The table's start, and then these turns.
Opening opening_of(const Json& table, const Json& turns);

}  // namespace spar
