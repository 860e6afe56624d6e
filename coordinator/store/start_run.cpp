#include "coordinator/store/start_run.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "coordinator/runs/identity.h"
#include "coordinator/runs/registry.h"
#include "coordinator/runs/resolved_config.h"
#include "coordinator/runs/stages.h"
#include "coordinator/store/run_edits.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/store/summaries.h"
#include "engine/base/entropy.h"

namespace spar {
namespace {

// Compares with the latest run of the same name, or failing that, of the same kind and game; of a
// test in stages, with the first.
std::string describe_difference(const Store& store, const RunRow& run) {
  constexpr std::size_t kMostShown = 6;
  auto alike =
      store.runs({.name = run.name, .played_kind = run.kind, .game = run.game, .latest = 1});
  if (alike.empty()) alike = store.runs({.played_kind = run.kind, .game = run.game, .latest = 1});
  if (alike.empty()) return "";
  const RunRow nearest = stages_up_to(store, alike[0]).front();
  auto changes = changes_between(Json::parse(nearest.config), Json::parse(run.config));
  if (changes.empty()) return fmt::format("it repeats run {}", nearest.id);
  if (changes.size() > kMostShown) {
    changes[kMostShown] = fmt::format("and {} more", changes.size() - kMostShown);
    changes.resize(kMostShown + 1);
  }
  return fmt::format("changed since run {}: {}", nearest.id, fmt::join(changes, "; "));
}

// Only workers can tell whether a program of their lists was rebuilt, and they are asked only if
// there are games to play.
bool may_be_stale(const Store& store, const Repeat& last_stage, const Config& config) {
  const auto& [stored, again] = last_stage;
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

// Leaves the runs that need not be cut short to have `games`, with the longest first.
void drop_longer_runs(const Store& store, std::vector<RunRow>& runs, std::int64_t games) {
  std::ranges::stable_sort(runs, std::greater(),
                           [](const RunRow& row) { return limits_of(row).games; });
  std::erase_if(runs, [&](const RunRow& row) { return read_summary(store, row).games > games; });
}

// A hash leaves out the rules that were at their defaults, which may have changed since.
std::optional<RunRow> find_same(const Store& store, const Config& config,
                                const std::string& owner) {
  const Json resolved = resolved_json(config);
  std::vector<RunRow> runs = store.runs({.identity = identity_of(resolved)});
  std::ranges::reverse(runs);
  if (!find_run_kind(config.kind).can_be_cut_short)
    drop_longer_runs(store, runs, resolved.at(config.kind).at("games"));
  if (!owner.empty())
    std::ranges::stable_partition(runs, [&](const RunRow& row) { return row.owner == owner; });
  const auto same = std::ranges::find_if(runs, [&](const RunRow& row) {
    return changes_between(Json::parse(row.config), resolved).empty();
  });
  return same == runs.end() ? std::nullopt : std::optional(*same);
}

// A run that release 1.0.0 began has seed 1 and no judge, where its config is silent on those.
// If there is such a run, `config` gets the same.
std::optional<RunRow> find_with_first_choices(const Store& store, Config& config,
                                              const std::string& owner) {
  Config early = config;
  keep_choices({{"seed", 1}}, early);
  if (early.seed == config.seed && early.judge_nodes == config.judge_nodes) return std::nullopt;
  const Json resolved = resolved_json(early);
  const Json::json_pointer given("/labels/given");
  std::optional<RunRow> same = find_same(store, early, owner);
  if (!same || Json::parse(same->config).value(given, resolved.at(given)) != resolved.at(given))
    return std::nullopt;
  config = std::move(early);
  return same;
}

RunRow row_of(const Config& config) {
  const Json resolved = resolved_json(config);
  return {.identity = identity_of(resolved),
          .kind = std::string(config.kind),
          .game = std::string(config.game->name),
          .name = config.name,
          .config = resolved.dump()};
}

// The run `same`, and those that `config` would find as it went on from there.
std::vector<Repeat> stages_repeated(const Store& store, const RunRow& same, const Config& config) {
  Repeat first{same, row_of(config)};
  if (first.again.name.empty()) first.again.name = same.name;
  if (loses_games(store, first)) return {first};
  std::vector<Repeat> stages;
  for (const auto& [winner, unused] : config.next_stages) {
    const Config next = next_stage(config, winner, same.id);
    if (const auto found = find_same(store, next, same.owner))
      stages = stages_repeated(store, *found, next);
  }
  stages.insert(stages.begin(), std::move(first));
  return stages;
}

}  // namespace

StartedRun start_run(Store& store, Config& config, const StartOptions& options) {
  const auto& [fresh, may_shorten, owner, submission, stamps] = options;
  std::optional<RunRow> same = fresh ? std::nullopt : find_same(store, config, owner);
  if (!fresh && !same) same = find_with_first_choices(store, config, owner);
  if (same) keep_commits(Json::parse(same->config), config);
  StartedRun started{.row = row_of(config)};
  std::vector<Repeat> stages;
  std::optional<std::string> change;
  if (same) {
    stages = stages_repeated(store, *same, config);
    change = changed_stamp(store, *same, stamps);
    if (may_be_stale(store, stages.back(), config) && queued_after(store, *same).empty()) {
      change = fmt::format(
          "it repeats run {0}, whose engine may have been rebuilt on the workers; "
          "`spar status {0}` shows that result",
          same->id);
    }
  }
  started.is_new = !same || change;
  if (started.is_new) {
    started.row.key = unpredictable();
    started.row.owner = owner;
    started.difference = change ? *change : describe_difference(store, started.row);
  } else {
    started.row = stages[0].again;
    started.difference = check_edits(store, stages, options);
    if (same->is_submitted && is_submitted_by_another(*same, options)) {
      store.transact([&] { store.set_state(same->id, RunState::kQueued); });
      return {.row = *same, .is_as_stored = true};
    }
    started.row.id = same->id;
    started.row.key = same->key;
    started.row.owner = same->owner;
  }
  started.row.is_submitted = submission != nullptr;
  store.transact([&] {
    store.start_run(started.row);
    if (!started.is_new && !started.difference.empty()) store.reopen(started.row.id);
    store.set_state(started.row.id,
                    started.row.is_submitted ? RunState::kQueued : RunState::kStopped);
    store.set_submission(started.row.id, options.submission);
    for (const auto& [name, stamp] : options.stamps)
      store.agree_on_build(started.row.id, name, {stamp});
  });
  return started;
}

StartedRun start_next_stage(Store& store, const RunRow& passed, Config& next) {
  StartedRun started;
  store.transact([&] {
    started = start_run(store, next, {.owner = passed.owner});
    const std::int64_t run = started.row.id;
    // Whoever follows the test reads it at once, and it may now go on to another stage.
    store.reopen(run);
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
