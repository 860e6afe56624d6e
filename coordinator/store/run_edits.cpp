#include "coordinator/store/run_edits.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "coordinator/store/stored_run.h"

namespace spar {
namespace {

bool changes_later_stages(const Repeat& repeat) {
  const auto digest = [](const RunRow& row) {
    return Json::parse(row.config).value(Json::json_pointer("/labels/then"), "");
  };
  return digest(repeat.stored) != digest(repeat.again);
}

bool is_in_queue(const RunRow& row) { return row.is_submitted && row.state != RunState::kStopped; }

InputError disturbance(const RunRow& waited_for, std::string_view change) {
  return InputError(fmt::format(
      "this is the config of run {}, which has not ended, but with {}; stop that run first, or "
      "start another with --fresh",
      waited_for.id, change));
}

// Somebody may be waiting for it, by its name, for all its games and for its later stages.
void refuse_to_disturb(const Repeat& repeat) {
  const auto& [stored, again] = repeat;
  if (!is_in_queue(stored)) return;
  if (!stored.name.empty() && again.name != stored.name)
    throw disturbance(stored, "another name than " + quote(stored.name));
  if (limits_of(again).positions < limits_of(stored).positions)
    throw disturbance(stored, "fewer positions");
  if (limits_of(again).games < limits_of(stored).games) throw disturbance(stored, "fewer games");
  if (Json::parse(stored.config).contains(Json::json_pointer("/labels/then")) &&
      changes_later_stages(repeat))
    throw disturbance(stored, "other later stages");
}

// A stage that the test no longer leads to would play on for nobody.
void refuse_to_abandon(const Store& store, const std::vector<Repeat>& stages) {
  if (!changes_later_stages(stages[0])) return;
  for (const RunRow& stage : stages_around(store, stages[0].stored)) {
    const auto is_it = [&](const Repeat& kept) { return kept.stored.id == stage.id; };
    if (stage.id > stages[0].stored.id && is_in_queue(stage) && std::ranges::none_of(stages, is_it))
      throw disturbance(stage, "other later stages");
  }
}

// The keys that are no part of a run's identity, and that would change.
std::string edits_to(const Repeat& repeat) {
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
  if (changes_later_stages(repeat)) edits.emplace_back("other later stages");
  return fmt::format("{}", fmt::join(edits, "; "));
}

// Whoever sends the same config need not know of the run, and would rewrite its result.
void refuse_to_rewrite(const Repeat& repeat, const std::string& edits,
                       const StartOptions& options) {
  const auto& [stored, again] = repeat;
  const bool is_anothers = is_submitted_by_another(stored, options);
  const bool is_shorter = limits_of(again).games < limits_of(stored).games ||
                          limits_of(again).positions < limits_of(stored).positions;
  if (!is_anothers && (options.may_shorten || !is_shorter)) return;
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

std::string check_edits(const Store& store, const std::vector<Repeat>& stages,
                        const StartOptions& options) {
  std::vector<std::string> all;
  for (const Repeat& stage : stages) {
    const std::string edits = edits_to(stage);
    if (edits.empty()) continue;
    refuse_to_rewrite(stage, edits, options);
    refuse_to_disturb(stage);
    all.push_back(&stage == stages.data() ? edits
                                          : fmt::format("in run {}, {}", stage.stored.id, edits));
  }
  refuse_to_abandon(store, stages);
  return fmt::format("{}", fmt::join(all, "; "));
}

}  // namespace spar
