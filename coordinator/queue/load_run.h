#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "coordinator/queue/analysis_leases.h"
#include "coordinator/queue/replayer.h"
#include "coordinator/queue/trust/verifier.h"
#include "engine/base/listed_engine.h"

namespace spar {

// What barred workers did in a run, and nobody confirmed.
struct Suspects {
  Suspects() = default;
  Suspects(const Store& store, std::int64_t run)
      : games(store.suspect_batches(run)), first_analysis(store.suspect_analysis(run)) {}

  [[nodiscard]] bool empty() const { return games.empty() && !first_analysis; }
  bool operator==(const Suspects&) const = default;

  std::vector<Range> games;
  std::optional<std::int64_t> first_analysis;
};

// A run, as far as its stored games take it.
struct LoadedRun {
  std::shared_ptr<const Config> config;
  Suspects suspects;  // The rest is as if they were absent.
  std::vector<BatchRow> batches;
  AnalysisLeases analyses;
  Replayer replayer;
  Verifier verifier;
};

// It only reads, and can take many seconds. Throws if `stop` is set meanwhile.
LoadedRun load_run(const Store& store, std::int64_t run, Config config, const TrustPolicy& policy,
                   const std::atomic<bool>& stop);

// The config of a submitted run. Both throw InputError if this spar cannot continue the run; the
// first finds only the causes that are quick to find.
void check_resumable(const RunRow& row);
Config submitted_config(const Store& store, const RunRow& row, const EngineList& listed);

// Drops the suspects and all that rested on them. The run gets a new key, since the games that are
// now being played may rest on them too. It must then be loaded again.
void roll_back(Store& store, RunRow& row, const LoadedRun& loaded);

}  // namespace spar
