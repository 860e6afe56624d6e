#include "coordinator/store/summaries.h"

#include <array>
#include <string>

#include <nlohmann/json.hpp>

#include "coordinator/openings/table_json.h"

namespace spar {
namespace {

constexpr std::array kOpeningKeys = {"lines", "transpositions"};

}  // namespace

Json summary_head(const RunRow& row) {
  return {{"run", row.id},
          {"name", row.name.empty() ? Json() : Json(row.name)},
          {"kind", row.kind},
          {"game", row.game},
          {"finished", false},
          {"games", 0},
          {"planned_games", nullptr},
          {"digest", nullptr},
          {"faults", 0},
          {"faults_by_player", Json::object()},
          {"failure", nullptr},
          {"problems", Json::array()}};
}

void store_summary(Store& store, std::int64_t run, Json summary) {
  Json openings;
  for (const char* key : kOpeningKeys) {
    if (!summary.contains(key)) continue;
    openings[key] = std::move(summary[key]);
    summary.erase(key);
  }
  if (!openings.is_null()) store.set_detail(run, Detail::kOpenings, openings.dump());
  store.set_summary(run, summary.dump());
}

Json read_whole_summary(const Store& store, const RunRow& row) {
  std::string brief;
  std::string lines;
  store.read_at_once([&] {
    brief = store.summary(row.id);
    lines = store.detail(row.id, Detail::kOpenings);
  });
  Json whole = Json::parse(brief);
  // Unless it has just been rolled back or deleted.
  if (!has_opening_table(whole)) return summary_head(row);
  Json openings = Json::parse(lines);
  for (const char* key : kOpeningKeys) whole[key] = std::move(openings.at(key));
  return whole;
}

}  // namespace spar
