#pragma once

#include <absl/synchronization/mutex.h>

namespace spar {

// Debian builds Abseil with its search for deadlocks on, which gRPC then pays for at every lock.
inline void prepare_grpc() { absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore); }

// Both ends ping a silent connection this often, and drop it 20 seconds later without an answer.
inline constexpr int kKeepaliveMilliseconds = 60'000;

}  // namespace spar
