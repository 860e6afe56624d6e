#include "coordinator/store/start_run.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "coordinator/config/identity.h"
#include "engine/entropy.h"

namespace spar {
namespace {

// Compares with the latest run of the same name, or failing that, of the same kind and game.
std::string describe_difference(const std::vector<RunRow>& latest_first, const RunRow& run) {
  constexpr std::size_t kMostShown = 6;
  const RunRow* nearest = nullptr;
  for (const RunRow& earlier : latest_first) {
    if (earlier.kind != run.kind || earlier.game != run.game) continue;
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

}  // namespace

StartedRun start_run(Store& store, const Config& config, bool fresh, const Submission* submission) {
  const Json resolved = resolved_json(config);
  StartedRun started{.row = {.identity = identity_of(resolved),
                             .kind = std::string(config.kind()),
                             .game = std::string(config.game->name),
                             .name = config.name,
                             .config = resolved.dump()}};
  std::vector<RunRow> runs = store.runs();
  std::ranges::reverse(runs);
  const auto same = std::ranges::find(runs, started.row.identity, &RunRow::identity);
  started.is_new = fresh || same == runs.end();
  if (started.is_new) {
    started.row.key = unpredictable();
    started.difference = describe_difference(runs, started.row);
  } else {
    started.row.id = same->id;
    started.row.key = same->key;
  }
  started.row.is_submitted = submission != nullptr;
  store.transact([&] {
    store.start_run(started.row);
    store.set_state(started.row.id, submission != nullptr ? RunState::kQueued : RunState::kStopped);
    store.set_submission(started.row.id, submission);
  });
  return started;
}

}  // namespace spar
