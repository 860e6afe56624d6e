#pragma once

#include <ctime>

#include "engine/base/time.h"

namespace spar {

// The processor time that this thread has had. It stands still while others have the core.
inline Instant thread_now() {
  timespec time{};
  static_cast<void>(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time));
  return Instant(std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec));
}

// Where games get their time from. Tests supply their own.
struct Timers {
  Now wall = steady_now;
  Now processor = thread_now;
};

}  // namespace spar
