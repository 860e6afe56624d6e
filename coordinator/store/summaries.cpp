#include "coordinator/store/summaries.h"

#include "coordinator/runs/openings/table.h"
#include "coordinator/runs/summary_json.h"
#include "coordinator/views/json_fields.h"

namespace spar {

static void map_fields(StoredSummary& summary, JsonFields& field) {
  map_fields(static_cast<Summary&>(summary), field);
  field("games_per_second", summary.games_per_second);
  field("blocked", summary.is_blocked);
}

StoredSummary empty_summary(const RunRow& row) {
  StoredSummary summary{{.run = row.id, .kind = row.kind, .game = row.game}};
  if (!row.name.empty()) summary.name = row.name;
  return summary;
}

std::size_t SummaryRows::bytes() const {
  constexpr std::size_t kBytesOfMove = 200;
  return brief.size() + (tree ? tree->size() * kBytesOfMove : 0);
}

SummaryRows summary_rows(StoredSummary summary) {
  SummaryRows rows;
  if (auto* table = std::any_cast<OpeningTable>(&summary.results)) rows.tree = table->moves;
  rows.brief = json_of(std::move(summary)).dump();
  return rows;
}

void store_summary(Store& store, std::int64_t run, const SummaryRows& rows) {
  if (rows.tree) store.set_tree(run, *rows.tree);
  store.set_summary(run, rows.brief);
}

StoredSummary read_summary(const Store& store, const RunRow& row) {
  return read_summary(Json::parse(store.summary(row.id)), row);
}

StoredSummary read_summary(Json stored, const RunRow& row) {
  return read_json(std::move(stored), empty_summary(row));
}

}  // namespace spar
