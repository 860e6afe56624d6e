#include "cli/arbiter.h"

#include "coordinator/service/dispatcher.h"
#include "worker/play_batch.h"

namespace spar {

void Arbiter::attend(Dispatcher& dispatcher, Instant now) {
  if (report_.valid()) {
    if (report_.wait_for(Duration()) != std::future_status::ready) return;
    dispatcher.receive_from_arbiter(report_.get());
    dispatcher.commit(now);
  }
  if (auto batch = dispatcher.batch_for_arbiter(now)) {
    report_ = std::async(std::launch::async, [this, games = std::move(*batch)] {
      return play_built_in(games, steady_now, stop_);
    });
  }
}

}  // namespace spar
