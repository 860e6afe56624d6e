#pragma once

#include <atomic>

#include "engine/base/time.h"

namespace spar {

// A clock on which each look takes a millisecond, so that tests of time need none.
inline Instant ticking_now() {
  static std::atomic<std::int64_t> looks = 0;
  return Instant(std::chrono::milliseconds(++looks));
}

}  // namespace spar
