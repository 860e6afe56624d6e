#include "coordinator/schedule/roll_back.h"

#include <spdlog/spdlog.h>

#include "coordinator/schedule/ledger.h"
#include "coordinator/store/stored_run.h"
#include "coordinator/store/summaries.h"
#include "engine/entropy.h"

namespace spar {

void roll_back(Store& store, RunRow& row, const Config& config) {
  const std::vector<Range> suspects = store.suspect_batches(row.id);
  if (suspects.empty()) return;
  store.transact([&] {
    for (const Range batch : suspects) store.drop_batch(row.id, batch);
    std::int64_t unbroken = 0;
    for (const BatchRow& batch : store.batches(row.id)) {
      if (batch.range.first == unbroken) unbroken = batch.range.end;
    }
    Ledger ledger(store, row.id, config);
    ledger.catch_up(unbroken, [] {});
    ledger.drop_the_undecided();
    row.key = unpredictable();
    store.set_key(row.id, row.key);
    store_summary(store, row.id, summary_head(row));
  });
  spdlog::warn("run {} goes back to game {}, the first that a barred worker played unconfirmed",
               row.id, suspects.front().first);
}

}  // namespace spar
