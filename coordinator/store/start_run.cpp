#include "coordinator/store/start_run.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "coordinator/runs/identity.h"
#include "coordinator/runs/registry.h"
#include "coordinator/runs/resolved_config.h"
#include "coordinator/store/summaries.h"
#include "engine/base/entropy.h"

namespace spar {
namespace {

// Compares with the latest run of the same name, or failing that, of the same kind and game.
std::string describe_difference(const std::vector<RunRow>& latest_first, const RunRow& run) {
  constexpr std::size_t kMostShown = 6;
  const RunRow* nearest = nullptr;
  for (const RunRow& earlier : latest_first) {
    if (earlier.kind != run.kind || earlier.game != run.game || earlier.is_kept()) continue;
    if (nearest == nullptr || (earlier.name == run.name && nearest->name != run.name)) {
      nearest = &earlier;
    }
  }
  if (nearest == nullptr) return "";
  auto changes = changes_between(Json::parse(nearest->config), Json::parse(run.config));
  if (changes.empty()) return fmt::format("it repeats run {}", nearest->id);
  if (changes.size() > kMostShown) {
    changes[kMostShown] = fmt::format("and {} more", changes.size() - kMostShown);
    changes.resize(kMostShown + 1);
  }
  return fmt::format("changed since run {}: {}", nearest->id, fmt::join(changes, "; "));
}

StoredConfig limits_of(const RunRow& row) { return read_stored_config(row.config, row.kind); }

std::string later_stages_of(const RunRow& row) {
  return Json::parse(row.config).value(Json::json_pointer("/labels/then"), "");
}

// Somebody may be waiting for it, by its name, for all its games and for its later stages.
void refuse_to_disturb(const RunRow& waited_for, const RunRow& again) {
  if (!waited_for.is_submitted || waited_for.state == RunState::kStopped) return;
  std::string change;
  if (const std::string stages = later_stages_of(waited_for);
      !stages.empty() && stages != later_stages_of(again))
    change = "other later stages";
  if (limits_of(again).games < limits_of(waited_for).games) change = "fewer games";
  if (limits_of(again).positions < limits_of(waited_for).positions) change = "fewer positions";
  if (!waited_for.name.empty() && again.name != waited_for.name)
    change = "another name than " + quote(waited_for.name);
  if (change.empty()) return;
  throw InputError(fmt::format(
      "this is the config of run {}, which has not ended, but with {}; stop that run first, or "
      "start another with --fresh",
      waited_for.id, change));
}

// Only workers can tell whether a program of their lists was rebuilt, and they are asked only if
// there are games to play.
bool may_be_stale(const Store& store, const RunRow& stored, const RunRow& again,
                  const Config& config) {
  const auto is_unpinned = [](const SharedPlayer& player) {
    return player->external && player->external->commit.empty() && player->external->digest.empty();
  };
  if (std::ranges::none_of(config.playing(), is_unpinned)) return false;
  const StoredSummary summary = read_summary(store, stored);
  if (!summary.finished) return false;
  const StoredConfig before = limits_of(stored);
  const StoredConfig now = limits_of(again);
  if (now.positions > before.positions) return false;
  const bool was_decided =
      summary.games < before.games && before.positions == kMostSelfPlayPositions;
  return was_decided || now.games <= before.games;
}

std::optional<std::string> changed_stamp(const Store& store, const RunRow& stored,
                                         const Stamps& stamps) {
  for (const auto& [name, stamp] : stamps) {
    if (store.stamp_of(stored.id, name).value_or(stamp) != stamp)
      return fmt::format("changed since run {}: {}", stored.id, name);
  }
  return std::nullopt;
}

// A hash leaves out the rules that were at their defaults, which may have changed since.
const RunRow* find_same(const std::vector<RunRow>& runs, const Json& resolved) {
  const std::string identity = identity_of(resolved);
  const auto same = std::ranges::find_if(runs, [&](const RunRow& row) {
    return row.identity == identity && changes_between(Json::parse(row.config), resolved).empty();
  });
  return same == runs.end() ? nullptr : &*same;
}

// A run that release 1.0.0 began has seed 1 and no judge, where its config is silent on those.
// If there is such a run, `config` gets the same.
const RunRow* find_with_first_choices(const std::vector<RunRow>& runs, Config& config) {
  Config early = config;
  keep_choices({{"seed", 1}}, early);
  if (early.seed == config.seed && early.judge_nodes == config.judge_nodes) return nullptr;
  const Json resolved = resolved_json(early);
  const Json::json_pointer given("/labels/given");
  const RunRow* same = find_same(runs, resolved);
  if (same == nullptr ||
      Json::parse(same->config).value(given, resolved.at(given)) != resolved.at(given))
    return nullptr;
  config = std::move(early);
  return same;
}

// Leaves the runs that need not be cut short to have `games`, with the longest first.
void drop_longer_runs(const Store& store, std::vector<RunRow>& runs, const Config& config) {
  const Json resolved = resolved_json(config);
  const std::string identity = identity_of(resolved);
  const std::int64_t games = resolved.at(config.kind).at("games");
  const auto same = std::ranges::stable_partition(
      runs, [&](const RunRow& row) { return row.identity != identity; });
  std::ranges::stable_sort(same, std::greater(),
                           [](const RunRow& row) { return limits_of(row).games; });
  std::erase_if(runs, [&](const RunRow& row) {
    return row.identity == identity && read_summary(store, row).games > games;
  });
}

}  // namespace

StartedRun start_run(Store& store, Config& config, bool fresh, const Submission* submission,
                     const Stamps& stamps) {
  std::vector<RunRow> runs = store.runs();
  std::ranges::reverse(runs);
  std::vector<RunRow> candidates = runs;
  if (!find_run_kind(config.kind).can_be_cut_short) drop_longer_runs(store, candidates, config);
  const RunRow* same = fresh ? nullptr : find_same(candidates, resolved_json(config));
  if (!fresh && same == nullptr) same = find_with_first_choices(candidates, config);
  if (same != nullptr) keep_commits(Json::parse(same->config), config);
  const Json resolved = resolved_json(config);
  StartedRun started{.row = {.identity = identity_of(resolved),
                             .kind = std::string(config.kind),
                             .game = std::string(config.game->name),
                             .name = config.name,
                             .config = resolved.dump()}};
  std::optional<std::string> change;
  if (same != nullptr) {
    change = changed_stamp(store, *same, stamps);
    if (may_be_stale(store, *same, started.row, config)) {
      change = fmt::format(
          "it repeats run {0}, whose engine may have been rebuilt on the workers; "
          "`spar status {0}` shows that result",
          same->id);
    }
  }
  started.is_new = same == nullptr || change;
  if (started.is_new) {
    started.row.key = unpredictable();
    started.difference = change ? *change : describe_difference(runs, started.row);
  } else {
    if (started.row.name.empty()) started.row.name = same->name;
    refuse_to_disturb(*same, started.row);
    started.row.id = same->id;
    started.row.key = same->key;
  }
  started.row.is_submitted = submission != nullptr;
  store.transact([&] {
    store.start_run(started.row);
    store.set_state(started.row.id, submission != nullptr ? RunState::kQueued : RunState::kStopped);
    store.set_submission(started.row.id, submission);
    for (const auto& [name, stamp] : stamps) store.agree_on_build(started.row.id, name, {stamp});
  });
  return started;
}

StartedRun start_next_stage(Store& store, const RunRow& passed, Config& next) {
  StartedRun started;
  store.transact([&] {
    started = start_run(store, next, false);
    const std::int64_t run = started.row.id;
    for (const auto& [build, record] : store.builds(passed.id))
      store.agree_on_build(run, build, record);
    if (!passed.is_submitted) return;
    started.row.is_submitted = true;
    store.copy_submission(passed.id, run);
    store.set_state(run, RunState::kQueued);
  });
  return started;
}

}  // namespace spar
