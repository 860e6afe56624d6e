#pragma once

#include <chrono>

namespace spar {

using Duration = std::chrono::nanoseconds;
using Instant = std::chrono::steady_clock::time_point;

// The time is passed in, so that tests can supply their own.
using Now = Instant (*)();

inline Instant steady_now() { return std::chrono::steady_clock::now(); }

inline double seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

}  // namespace spar
