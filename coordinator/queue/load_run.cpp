#include "coordinator/queue/load_run.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "coordinator/queue/request_queue.h"
#include "coordinator/runs/identity.h"
#include "coordinator/runs/load_config.h"
#include "coordinator/runs/resolved_config.h"
#include "coordinator/store/summaries.h"
#include "engine/base/entropy.h"

namespace spar {

LoadedRun load_run(const Store& store, std::int64_t run, Config config, const TrustPolicy& policy,
                   const std::atomic<bool>& stop) {
  Suspects suspects;
  std::vector<std::int64_t> analysed;
  std::vector<BatchRow> batches;
  store.read_at_once([&] {
    suspects = Suspects(store, run);
    analysed = store.analysis_numbers(run);
    batches = store.batches(run);
  });
  std::erase_if(batches, [&](const BatchRow& batch) {
    return std::ranges::binary_search(suspects.games, batch.range.first, {}, &Range::first);
  });
  std::erase(analysed, suspects.first_analysis.value_or(-1));
  AnalysisLeases analyses(analysed);
  std::int64_t unbroken = 0;
  for (const BatchRow& batch : batches) {
    if (batch.range.first == unbroken) unbroken = batch.range.end;
  }

  const auto shared = std::make_shared<const Config>(std::move(config));
  Replayer replayer(store, run, *shared);
  Verifier verifier(store, run, shared, policy, batches);
  const auto before_each = [&] {
    if (stop) throw Stopping();
    verifier.reopen(*replayer.run(), replayer.games());
  };
  while (const StepJob job =
             replayer.catch_up(store, unbroken, analyses.first_missing(), before_each))
    replayer.add_step(job());
  return {shared,
          std::move(suspects),
          std::move(batches),
          std::move(analyses),
          std::move(replayer),
          std::move(verifier)};
}

void check_resumable(const RunRow& row) {
  if (row.is_kept())
    throw InputError(fmt::format("run {} is a kept table, which plays no games", row.id));
  if (!row.is_submitted) {
    throw InputError(
        fmt::format("run {} was not submitted; submit its config to go on with it", row.id));
  }
  if (const auto why = why_outdated(Json::parse(row.config)))
    throw InputError(fmt::format("run {} is outdated: {}", row.id, *why));
}

Config submitted_config(const Store& store, const RunRow& row, const EngineList& listed) {
  check_resumable(row);
  Config config = unpack_stored_config(store.submission(row.id), row.config, listed);
  if (const auto changes = changes_between(Json::parse(row.config), resolved_json(config));
      !changes.empty()) {
    throw InputError(fmt::format(
        "spar or an engine has changed since run {} began ({}); submit it again for a new run",
        row.id, fmt::join(changes, "; ")));
  }
  return config;
}

void roll_back(Store& store, RunRow& row, const LoadedRun& loaded) {
  row.key = unpredictable();
  store.transact([&] {
    for (const Range batch : loaded.suspects.games) store.drop_batch(row.id, batch);
    store.drop_games_from(row.id, loaded.replayer.run()->horizon());
    store.drop_analyses_from(row.id, loaded.replayer.analyses());
    store.keep_first_steps(row.id, loaded.replayer.steps());
    store.set_key(row.id, row.key);
    store_summary(store, row.id, summary_rows(empty_summary(row)));
  });
  spdlog::warn("run {} goes back to game {}, to undo the unconfirmed work of a barred worker",
               row.id, loaded.replayer.games());
}

}  // namespace spar
