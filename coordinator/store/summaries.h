// A run's summary in the store.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "coordinator/store/store.h"
#include "coordinator/views/json.h"

namespace spar {

struct StoredSummary : Summary {
  std::optional<double> games_per_second;
  bool is_blocked = false;  // Workers are there, and none can play it.
};

// As it is before the run is first loaded.
StoredSummary empty_summary(const RunRow& row);

struct SummaryRows {
  std::string brief;                      // JSON.
  std::shared_ptr<const TreeMoves> tree;  // Of a run of openings.

  [[nodiscard]] std::size_t bytes() const;  // Roughly.
};
SummaryRows summary_rows(StoredSummary summary);
void store_summary(Store& store, std::int64_t run, const SummaryRows& rows);

// Without any lines of openings.
StoredSummary read_summary(const Store& store, const RunRow& row);
StoredSummary read_summary(Json stored, const RunRow& row);

}  // namespace spar
