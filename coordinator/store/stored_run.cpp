#include "coordinator/store/stored_run.h"

#include <fmt/core.h>

#include "coordinator/config/yaml.h"
#include "coordinator/runs/config_text.h"
#include "coordinator/runs/setup.h"
#include "coordinator/views/json_fields.h"
#include "engine/base/names.h"
#include "engine/base/text_file.h"
#include "engine/base/words.h"
#include "engine/games/registry.h"

namespace spar {

RunRow find_run(const Store& store, std::string_view which) {
  const bool is_number = std::ranges::all_of(which, is_digit);
  if (is_number) {
    if (auto run = store.run(plain_integer(which).value_or(0))) return std::move(*run);
  } else if (auto runs =
                 store.runs({.name = std::string(which == "latest" ? "" : which), .latest = 1});
             !runs.empty()) {
    return std::move(runs[0]);
  }
  if (store.run_numbers(0, 1).empty()) throw InputError("the store has no runs");
  if (is_number)
    throw InputError(fmt::format("there is no run {}; `spar status` lists them", quote(which)));
  const std::vector<std::string> stored = store.run_names();
  std::vector<std::string_view> names = {"latest"};
  names.insert(names.end(), stored.begin(), stored.end());
  throw InputError(unknown_name("run", which, names));
}

RunRow find_only_run(const Store& store, std::string_view which) {
  RunRow found = find_run(store, which);
  if (found.name != which) return found;
  const std::vector<RunRow> named = store.runs({.name = found.name, .latest = 2});
  if (named.size() < 2) return found;
  throw InputError(fmt::format("runs {} and {} are both named {}; name one by its number",
                               named[0].id, named[1].id, quote(which)));
}

RunRow find_run_to_delete(const Store& store, std::string_view which) {
  RunRow found = find_only_run(store, which);
  if (which != "latest") return found;
  const std::vector<std::int64_t> newer = store.run_numbers(found.id);
  if (newer.empty()) return found;
  throw InputError(fmt::format(
      "run {} is the newest, but run {} was started last; name the one to delete by its number",
      newer.back(), found.id));
}

std::vector<RunRow> stages_up_to(const Store& store, const RunRow& run) {
  std::vector<RunRow> stages = {run};
  while (auto before = store.run(Json::parse(stages.front().config).value("after", 0)))
    stages.insert(stages.begin(), std::move(*before));
  return stages;
}

StoredRun::StoredRun(const Store& store, RunRow row)
    : store_(&store),
      row_(std::move(row)),
      config_(read_stored_config(row_.config, row_.kind)),
      summary_(read_summary(store, row_)) {}

StoredRun::StoredRun(const Store& store, RunRow row, Json summary)
    : store_(&store),
      row_(std::move(row)),
      config_(read_stored_config(row_.config, row_.kind)),
      summary_(read_summary(std::move(summary), row_)) {}

StoredRun StoredRun::find(const Store& store, std::string_view which) {
  RunRow row;
  std::string summary;
  store.read_at_once([&] {
    row = find_run(store, which);
    summary = store.summary(row.id);
  });
  return {store, std::move(row), Json::parse(summary)};
}

Json StoredRun::history() const {
  Json history = Json::parse(store_->detail(row_.id, Detail::kHistory));
  if (history.is_null()) history = Json::array();
  return history;
}

Setup StoredRun::setup() const {
  return read_setup(Json::parse(row_.config), store_->builds(row_.id));
}

std::vector<RunRow> StoredRun::stages() const {
  std::vector<RunRow> stages = stages_up_to(*store_, row_);
  std::optional<std::int64_t> next_run = summary_.next_run;
  while (auto next = store_->run(next_run.value_or(0))) {
    next_run = read_summary(*store_, *next).next_run;
    stages.push_back(std::move(*next));
  }
  return stages;
}

Submission StoredRun::submission() const {
  if (row_.is_submitted) return store_->submission(row_.id);
  Submission submission;
  submission.replace_config(source().config);
  return submission;
}

StoredRun::Source StoredRun::source() const {
  if (row_.is_kept())
    throw InputError(fmt::format("run {} is a kept table, which has no config", row_.id));
  if (!row_.is_submitted) return {.config = config_text(Json::parse(row_.config))};
  const Submission sent = store_->submission(row_.id, Store::Contents::kOfConfig);
  Source source{.overrides = sent.overrides};
  for (const auto& [path, bytes] : sent.files) {
    if (!bytes) source.files.push_back(path);
    if (bytes) source.config = read_text({path, bytes}, kLargestYaml);
  }
  if (sent.config == kCommandLine) source.config = yaml_of_json(source.config);
  return source;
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
    if (const auto now = store_->run(row_.id); now && now->key == row_.key) return;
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
