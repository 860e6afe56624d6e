#pragma once

#include <deque>
#include <vector>

#include "coordinator/schedule/scheduler.h"
#include "coordinator/service/inbox.h"
#include "coordinator/service/roster.h"

namespace spar {

// Answers workers' calls on behalf of a scheduler, a handful at a time. The reports that arrive
// during one commit share the next, so the disk's rate of syncs does not limit the fleet.
class Desk {
 public:
  void answer(Calls calls, Scheduler& scheduler, Instant now);

  [[nodiscard]] const Roster& roster() const { return roster_; }

 private:
  struct Waiting {
    LeaseCall call;
    Instant since;
  };

  template <class AnyCall>
  bool admit(AnyCall& call, const Scheduler& scheduler, Instant now);
  static void renew(RenewCall& call, Scheduler& scheduler, Instant now);
  static void accept(std::vector<ReportCall>& calls, Scheduler& scheduler);
  void hear_complaint(ComplainCall& call, Scheduler& scheduler);
  bool try_lease(Waiting& waiting, Scheduler& scheduler, Instant now);

  Roster roster_;
  std::deque<Waiting> waiting_;  // For a batch, longest first.
};

}  // namespace spar
