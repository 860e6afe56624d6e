// A run's summary in the store.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "coordinator/store/store.h"

namespace spar {

struct StoredSummary : Summary {
  std::optional<double> games_per_second;
  bool is_blocked = false;  // Workers are there, and none can play it.
};

// As it is before the run is first loaded.
StoredSummary empty_summary(const RunRow& row);

// As JSON. Opening lines can run to megabytes, so they are stored apart; empty if it has none.
struct SummaryRows {
  std::string brief;
  std::string lines;
};
SummaryRows summary_rows(StoredSummary summary);
void store_summary(Store& store, std::int64_t run, const SummaryRows& rows);

enum class Extent : std::uint8_t { kBrief, kWithLines };
StoredSummary read_summary(const Store& store, const RunRow& row, Extent extent = Extent::kBrief);

}  // namespace spar
