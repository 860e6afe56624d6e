#include "coordinator/api/http/explorer.h"

#include <fmt/format.h>

#include "coordinator/api/http/board_json.h"
#include "coordinator/views/json_fields.h"

namespace spar {
namespace {

std::string line_of(const Turns& turns, std::size_t dropped = 0) {
  return fmt::format("{}", fmt::join(std::span(turns).first(turns.size() - dropped), " "));
}

}  // namespace

Explorer::Explorer(const StoredRun& run) : game_(run.game()) {
  StoredSummary summary = read_summary(run.store(), run.row(), Extent::kWithLines);
  auto* table = std::any_cast<OpeningTable>(&summary.results);
  if (table == nullptr)
    throw InputError(fmt::format("run {} has no table of openings", run.row().id));
  table_ = std::move(*table);
  for (const OpeningLine* entry : table_.all_lines())
    entries_[line_of(entry->moves, 1)].push_back(entry);
}

Json Explorer::position(const std::string& line) const {
  const auto found = entries_.find(line);
  if (found == entries_.end()) throw InputError("the table has no moves after " + quote(line));
  const auto board = open_game(*game_, table_.opening()).board;
  const Presentation& presentation = game_->info().presentation;

  Json json = {{"line", line}};
  json["turns"] = play_turns_json(*board, presentation, line);
  json["board"] = board_json(*board);
  json["branches"] = Json::array();
  for (const OpeningLine* entry : found->second) {
    const std::string next = line_of(entry->same_as.value_or(entry->moves));
    Json& move = json["branches"].emplace_back(json_of(*entry));
    move["turn"] = play_turns_json(*board->clone(), presentation, entry->moves.back()).at(0);
    move["next"] = entries_.contains(next) ? Json(next) : Json();
  }
  return json;
}

}  // namespace spar
