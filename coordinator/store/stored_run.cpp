#include "coordinator/store/stored_run.h"

#include <ranges>

#include <fmt/core.h>

#include "coordinator/runs/setup.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/names.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"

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

RunRow find_run_to_delete(const Store& store, std::string_view which) {
  RunRow found = find_only_run(store, which);
  if (which != "latest") return found;
  const std::int64_t newest = std::ranges::max(store.runs(), {}, &RunRow::id).id;
  if (found.id == newest) return found;
  throw InputError(fmt::format(
      "run {} is the newest, but run {} was started last; name the one to delete by its number",
      newest, found.id));
}

std::vector<RunRow> stages_around(const Store& store, const RunRow& run) {
  std::map<std::int64_t, RunRow> by_id;
  std::map<std::int64_t, std::int64_t> before;
  std::map<std::int64_t, std::int64_t> next;
  for (const RunRow& row : store.runs()) {
    by_id[row.id] = row;
    before[row.id] = Json::parse(row.config).value("after", 0);
    next[before[row.id]] = row.id;
  }
  std::vector<RunRow> stages = {run};
  while (by_id.contains(before[stages.front().id]))
    stages.insert(stages.begin(), by_id[before[stages.front().id]]);
  while (next.contains(stages.back().id)) stages.push_back(by_id[next[stages.back().id]]);
  return stages;
}

StoredRun::StoredRun(const Store& store, RunRow row)
    : store_(&store),
      row_(std::move(row)),
      config_(read_stored_config(row_.config, row_.kind)),
      summary_(read_summary(store, row_)) {}

Json StoredRun::history() const {
  Json history = Json::parse(store_->detail(row_.id, Detail::kHistory));
  if (history.is_null()) history = Json::array();
  return history;
}

Setup StoredRun::setup() const {
  return read_setup(Json::parse(row_.config), store_->builds(row_.id));
}

std::unique_ptr<Game> StoredRun::game() const {
  const GameInfo& info = find_game_of_run(row_.game);
  RuleValues rules = info.usual_rules();
  for (const auto& [option, value] : config_.rules) info.set_rule(rules, option, value);
  return make_game(info, rules);
}

void StoredRun::require_rules() const {
  if (find_game_of_run(row_.game).has_rules) return;
  throw InputError(
      fmt::format("run {} is of an external game, whose positions spar does not know", row_.id));
}

RuleValues StoredRun::unusual_rules() const {
  RuleValues rules = config_.rules;
  for (const auto& [option, usual] : find_game_of_run(row_.game).usual_rules()) {
    if (rules.contains(option) && rules.at(option) == usual) rules.erase(option);
  }
  return rules;
}

StoredTree StoredRun::tree() const {
  if (table() == nullptr) throw InputError(fmt::format("run {} has no table of openings", row_.id));
  if (Json lines = Json::parse(store_->detail(row_.id, Detail::kOpenings)); !lines.is_null()) {
    const OpeningTable listed = read_json(std::move(lines), *table());
    const auto moves = std::make_shared<TreeMoves>(moves_of_listed(listed, *game()));
    return {lookup_in(moves, MoveEnd::kFrom), lookup_in(moves, MoveEnd::kTo)};
  }
  return {std::bind_front(&Store::tree_moves, store_, row_.id, MoveEnd::kFrom),
          std::bind_front(&Store::tree_moves, store_, row_.id, MoveEnd::kTo)};
}

void StoredRun::for_each_game(const std::function<void(const PlayedGame&)>& visit,
                              Range range) const {
  const auto check_unchanged = [&] {
    if (std::ranges::count(store_->runs(), row_.key, &RunRow::key) > 0) return;
    throw std::runtime_error(
        fmt::format("run {} was rolled back or deleted while it was being read", row_.id));
  };
  range.end = std::min(range.end, summary_.games);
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
