#include "coordinator/store/stored_run.h"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "coordinator/openings/table_json.h"
#include "coordinator/store/summaries.h"
#include "engine/input/input_error.h"
#include "engine/input/names.h"
#include "engine/input/words.h"
#include "engine/registry.h"

namespace spar {

RunRow find_run(const Store& store, std::string_view which) {
  const std::vector<RunRow> runs = store.runs();
  if (runs.empty()) throw InputError("the store has no runs");
  std::vector<std::string_view> names = {"latest"};
  for (const RunRow& run : std::views::reverse(runs)) {
    if (which == "latest" || which == std::to_string(run.id)) return run;
    if (run.name.empty()) continue;
    if (which == run.name) return run;
    if (std::ranges::count(names, run.name) == 0) names.emplace_back(run.name);
  }
  throw InputError(std::ranges::all_of(which, is_digit)
                       ? fmt::format("there is no run {}; `spar status` lists them", quote(which))
                       : unknown_name("run", which, names));
}

RunRow find_only_run(const Store& store, std::string_view which) {
  RunRow found = find_run(store, which);
  for (const RunRow& row : store.runs()) {
    if (row.name == which && row.id != found.id) {
      throw InputError(fmt::format("runs {} and {} are both named {}; name one by its number",
                                   row.id, found.id, quote(which)));
    }
  }
  return found;
}

StoredRun::StoredRun(const Store& store, RunRow row)
    : store_(&store),
      row_(std::move(row)),
      rules_(Json::parse(row_.config).at("rules").get<RuleValues>()),
      summary_(Json::parse(store.summary(row_.id))) {
  if (summary_.empty()) summary_ = summary_head(row_);
}

Json StoredRun::whole_summary() const {
  return has_opening_table(summary_) ? read_whole_summary(*store_, row_) : summary_;
}

Json StoredRun::history() const {
  Json history = Json::parse(store_->detail(row_.id, Detail::kHistory));
  if (history.is_null()) history = Json::array();
  return history;
}

std::unique_ptr<Game> StoredRun::game() const {
  const GameInfo& info = find_game_of_run(row_.game);
  RuleValues rules = info.usual_rules();
  for (const auto& [option, value] : rules_) info.set_rule(rules, option, value);
  return make_game(info, rules);
}

void StoredRun::require_rules() const {
  if (find_game_of_run(row_.game).knows_rules()) return;
  throw InputError(
      fmt::format("run {} is of an external game, whose positions spar does not know", row_.id));
}

RuleValues StoredRun::unusual_rules() const {
  RuleValues rules = rules_;
  for (const auto& [option, usual] : find_game_of_run(row_.game).usual_rules()) {
    if (rules.contains(option) && rules.at(option) == usual) rules.erase(option);
  }
  return rules;
}

void StoredRun::for_each_game(const std::function<void(const PlayedGame&)>& visit,
                              Range range) const {
  const auto check_unchanged = [&] {
    if (std::ranges::count(store_->runs(), row_.key, &RunRow::key) > 0) return;
    throw std::runtime_error(
        fmt::format("run {} was rolled back or deleted while it was being read", row_.id));
  };
  range.end = std::min(range.end, summary_.at("games").get<std::int64_t>());
  try {
    store_->read_games(row_.id, range, [&](const PlayedGame& game) {
      visit(game);
      return true;
    });
  } catch (const std::runtime_error&) {
    check_unchanged();
    throw;
  }
  check_unchanged();
}

}  // namespace spar
