#include "coordinator/web/explorer.h"

#include <fmt/core.h>

#include "coordinator/openings/table_json.h"
#include "coordinator/web/board_json.h"
#include "engine/game/opening.h"
#include "engine/input/input_error.h"
#include "engine/input/words.h"

namespace spar {
namespace {

std::string line_of(const Json& turns, std::size_t dropped = 0) {
  std::string line;
  for (std::size_t i = 0; i + dropped < turns.size(); ++i)
    append_word(line, turns[i].get_ref<const std::string&>());
  return line;
}

}  // namespace

Explorer::Explorer(const StoredRun& run) : table_(run.whole_summary()), game_(run.game()) {
  if (!has_opening_table(table_))
    throw InputError(fmt::format("run {} has no table of openings", run.row().id));
  for (const char* list : {"lines", "transpositions"}) {
    for (const Json& entry : table_.at(list))
      entries_[line_of(entry.at("moves"), 1)].push_back(&entry);
  }
}

Json Explorer::position(const std::string& line) const {
  const auto found = entries_.find(line);
  if (found == entries_.end()) throw InputError("the table has no moves after " + quote(line));
  const auto board = open_game(*game_, opening_of(table_, Json::array())).board;
  const Look& look = game_->info().look;

  Json json = {{"line", line}};
  json["turns"] = play_turns_json(*board, look, line);
  json["board"] = board_json(*board);
  json["branches"] = Json::array();
  for (const Json* entry : found->second) {
    const Json& turns = entry->at("moves");
    const std::string next = line_of(entry->value("same_as", turns));
    Json& move = json["branches"].emplace_back(*entry);
    move["turn"] = play_turns_json(*board->clone(), look, turns.back().get<std::string>()).at(0);
    move["next"] = entries_.contains(next) ? Json(next) : Json();
  }
  return json;
}

}  // namespace spar
