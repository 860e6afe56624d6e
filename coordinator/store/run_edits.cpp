#include "coordinator/store/run_edits.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "coordinator/store/summaries.h"

namespace spar {
namespace {

std::string later_stages_of(const RunRow& row) {
  return Json::parse(row.config).value(Json::json_pointer("/labels/then"), "");
}

bool changes_later_stages(const Repeat& repeat) {
  return later_stages_of(repeat.stored) != later_stages_of(repeat.again);
}

// Whether it changes in a way that the stage before has in the digest of its later stages.
bool changes_length_or_sequel(const Repeat& repeat) {
  return limits_of(repeat.stored).games != limits_of(repeat.again).games ||
         changes_later_stages(repeat);
}

bool is_in_queue(const RunRow& row) { return row.is_submitted && row.state != RunState::kStopped; }

InputError disturbance(const RunRow& waited_for, std::string_view change) {
  return InputError(fmt::format(
      "this is the config of run {0}, which has not ended, but with {1}; stop run {0} first, or "
      "start another with --fresh",
      waited_for.id, change));
}

// "games" or "positions", if it would have fewer.
std::string_view what_is_cut(const Repeat& repeat) {
  const StoredConfig before = limits_of(repeat.stored);
  const StoredConfig after = limits_of(repeat.again);
  if (after.positions < before.positions) return "positions";
  return after.games < before.games ? "games" : "";
}

// Somebody may be waiting for it, by its name, for all its games and for its later stages.
void refuse_to_disturb(const Repeat& repeat, bool replaces_next) {
  const auto& [stored, again] = repeat;
  if (!is_in_queue(stored)) return;
  if (!stored.name.empty() && again.name != stored.name)
    throw disturbance(stored, "another name than " + quote(stored.name));
  if (const auto cut = what_is_cut(repeat); !cut.empty())
    throw disturbance(stored, fmt::format("fewer {}", cut));
  if (replaces_next && !later_stages_of(stored).empty())
    throw disturbance(stored, "other later stages");
}

// A stage that the test no longer leads to would play on for nobody.
void refuse_to_abandon(const Store& store, const std::vector<Repeat>& stages) {
  const bool is_cut = loses_games(store, stages.back());
  if (!is_cut && !changes_later_stages(stages.front())) return;
  const std::string change =
      is_cut ? fmt::format("fewer games in run {} before it", stages.back().stored.id)
             : "other later stages";
  for (const RunRow& later : queued_after(store, stages.front().stored)) {
    const auto is_it = [&](const Repeat& kept) { return kept.stored.id == later.id; };
    if (std::ranges::none_of(stages, is_it)) throw disturbance(later, change);
  }
}

// The keys that are no part of a run's identity, and that would change.
std::string edits_to(const Repeat& repeat, bool replaces_next) {
  const auto& [stored, again] = repeat;
  std::vector<std::string> edits;
  const auto compare = [&](std::string_view key, const Json& before, const Json& after) {
    if (before != after)
      edits.push_back(fmt::format("{}: {} -> {}", key, before.dump(), after.dump()));
  };
  compare("name", stored.name, again.name);
  const Json before = Json::parse(stored.config);
  const Json after = Json::parse(again.config);
  for (const char* key : {"priority", "share"}) compare(key, before.at(key), after.at(key));
  for (const char* key : {"games", "positions"})
    compare(key, before.at(again.kind).value(key, Json()), after.at(again.kind).value(key, Json()));
  if (replaces_next) edits.emplace_back("other later stages");
  return fmt::format("{}", fmt::join(edits, "; "));
}

// Whoever sends the same config need not know of the run, and would rewrite its result.
void refuse_to_rewrite(const Repeat& repeat, const std::string& edits,
                       const StartOptions& options) {
  const RunRow& stored = repeat.stored;
  const bool is_anothers = is_submitted_by_another(stored, options);
  if (!is_anothers && (options.may_shorten || what_is_cut(repeat).empty())) return;
  throw InputError(fmt::format(
      "this is the config of run {}{}, and would change it ({}); start another with --fresh",
      stored.id, is_anothers ? " of " + quote(stored.owner) : "", edits));
}

}  // namespace

StoredConfig limits_of(const RunRow& row) { return read_stored_config(row.config, row.kind); }

bool is_submitted_by_another(const RunRow& stored, const StartOptions& options) {
  return options.submission != nullptr && !stored.owner.empty() && !options.owner.empty() &&
         stored.owner != options.owner;
}

bool loses_games(const Store& store, const Repeat& repeat) {
  return !what_is_cut(repeat).empty() &&
         read_summary(store, repeat.stored).games > limits_of(repeat.again).games;
}

std::vector<RunRow> queued_after(const Store& store, const RunRow& run) {
  std::vector<RunRow> queued;
  for (const RunRow& next : store.runs({.after = run.id})) {
    if (is_in_queue(next)) queued.push_back(next);
    std::ranges::move(queued_after(store, next), std::back_inserter(queued));
  }
  return queued;
}

std::string check_edits(const Store& store, const std::vector<Repeat>& stages,
                        const StartOptions& options) {
  std::vector<std::string> all;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const Repeat& stage = stages[i];
    // The next one may be a run that the test led to once, and has left since.
    const bool is_change_in_next = i + 1 < stages.size() && changes_length_or_sequel(stages[i + 1]);
    const bool replaces_next = changes_later_stages(stage) && !is_change_in_next;
    const std::string edits = edits_to(stage, replaces_next);
    if (edits.empty()) continue;
    refuse_to_rewrite(stage, edits, options);
    refuse_to_disturb(stage, replaces_next);
    all.push_back(i == 0 ? edits : fmt::format("in run {}, {}", stage.stored.id, edits));
  }
  refuse_to_abandon(store, stages);
  return fmt::format("{}", fmt::join(all, "; "));
}

}  // namespace spar
