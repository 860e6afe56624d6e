#include "coordinator/store/summaries.h"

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

SummaryRows summary_rows(StoredSummary summary) {
  Json brief = json_of(std::move(summary));
  Json lines;
  for (const char* key : {"lines", "transpositions"}) {
    if (!brief.contains(key)) continue;
    lines[key] = std::move(brief[key]);
    brief.erase(key);
  }
  return {.brief = brief.dump(), .lines = lines.is_null() ? "" : lines.dump()};
}

void store_summary(Store& store, std::int64_t run, const SummaryRows& rows) {
  if (!rows.lines.empty()) store.set_detail(run, Detail::kOpenings, rows.lines);
  store.set_summary(run, rows.brief);
}

StoredSummary read_summary(const Store& store, const RunRow& row, Extent extent) {
  SummaryRows rows{.lines = "null"};
  store.read_at_once([&] {
    rows.brief = store.summary(row.id);
    if (extent == Extent::kWithLines) rows.lines = store.detail(row.id, Detail::kOpenings);
  });
  Json json = Json::parse(rows.brief);
  Json lines = Json::parse(rows.lines);
  for (const auto& [key, list] : lines.items()) json[key] = std::move(list);
  return read_json(std::move(json), empty_summary(row));
}

}  // namespace spar
