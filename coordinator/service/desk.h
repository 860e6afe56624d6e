#pragma once

#include <deque>
#include <list>
#include <vector>

#include "coordinator/service/dispatcher.h"
#include "coordinator/service/inbox.h"

namespace spar {

// Answers the inbox's letters, a handful at a time. The reports that arrive during one commit share
// the next, so the disk's rate of syncs does not limit the fleet.
class Desk {
 public:
  void answer(std::vector<Letter> letters, Dispatcher& dispatcher, Instant now);
  // If so, it should be called again without waiting for letters.
  [[nodiscard]] bool has_backlog() const { return !reports_.empty(); }

 private:
  struct Waiting {
    LeaseCall call;
    Instant since;
  };

  void commit_reports(Dispatcher& dispatcher, Instant now);
  void serve_waiting(Dispatcher& dispatcher, Instant now);

  std::deque<ReportCall> reports_;
  std::list<Waiting> waiting_;  // For a batch, longest first.
};

}  // namespace spar
