// The text of statistics, as runs and `spar stats` share it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "coordinator/model/summary.h"
#include "coordinator/stats/sprt.h"
#include "coordinator/views/table.h"

namespace spar {

// "+12.3 ± 4.5 (95%)", or why that is undefined.
std::string elo_text(const Pairs& pairs, const Strength& strength);
// The same for a table, without the reasons.
std::string short_elo_text(const Strength& strength);
std::string nelo_text(const Strength& strength);
std::string los_text(const Strength& strength);
std::string pairs_text(const Pairs& pairs);

// "(-2.94, 2.94) for [0, 5] normalized Elo"
std::string bounds_text(const Sprt& test);

// Rows for all of those, and for the SPRT.
std::vector<Row> strength_rows(const Pairs& pairs, const Strength& strength,
                               const std::optional<SprtState>& sprt);

// "2", or "1 to 1.5"
std::string scales_text(const ClockScales& scales);

// "crash 2, time 1"
std::string causes_text(const std::map<std::string, std::int64_t>& causes);
// A row for each player that has any.
std::vector<Row> fault_rows(const FaultCounts& faults);

}  // namespace spar
