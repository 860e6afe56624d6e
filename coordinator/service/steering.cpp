#include "coordinator/service/steering.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coordinator/service/dispatcher.h"
#include "coordinator/service/inbox.h"
#include "coordinator/store/status.h"
#include "coordinator/store/stored_run.h"

namespace spar {

Json steer_run(Inbox& inbox, std::string_view run, Steering steering) {
  return inbox.ask([&](Dispatcher& dispatcher) {
    Queue& queue = dispatcher.queue();
    const RunRow row = find_only_run(queue.store(), run);
    if (!queue.may_steer(row.id)) {
      throw InputError(fmt::format(
          "this coordinator plays a single run, and not run {}; `spar serve` keeps a queue",
          row.id));
    }
    (queue.*steering)(row);
    return run_status(queue.store(), find_run(queue.store(), std::to_string(row.id)), true);
  });
}

bool can_steer(Inbox& inbox, std::int64_t run) {
  return inbox.ask([&](Dispatcher& dispatcher) { return dispatcher.queue().may_steer(run); });
}

Json list_workers(Inbox& inbox) {
  return inbox.ask(
      [](Dispatcher& dispatcher) { return dispatcher.roster().summary(dispatcher.queue()); });
}

void await_store(Inbox& inbox) {
  inbox.ask([](Dispatcher& /*dispatcher*/) { return true; });
}

}  // namespace spar
