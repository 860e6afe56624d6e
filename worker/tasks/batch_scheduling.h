#pragma once

#include <sched.h>

namespace spar {

// While this lives, its thread runs under SCHED_BATCH and so preempts no other on waking. Engines
// that it starts inherit that. An engine then prints all its lines before spar reads any, which
// saves two thirds of the context switches. The delay would count on a clock, so this is for
// untimed games only.
class BatchScheduling {
 public:
  BatchScheduling() : applies_(sched_getscheduler(0) == SCHED_OTHER) { choose(SCHED_BATCH); }
  ~BatchScheduling() { choose(SCHED_OTHER); }

  BatchScheduling(const BatchScheduling&) = delete;
  BatchScheduling(BatchScheduling&&) = delete;
  BatchScheduling& operator=(const BatchScheduling&) = delete;
  BatchScheduling& operator=(BatchScheduling&&) = delete;

 private:
  void choose(int policy) const {
    const sched_param none{};
    if (applies_) sched_setscheduler(0, policy, &none);
  }

  bool applies_;  // Not if the operator has chosen a policy.
};

}  // namespace spar
