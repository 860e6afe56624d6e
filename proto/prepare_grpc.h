#pragma once

#include <absl/synchronization/mutex.h>

namespace spar {

// Debian builds Abseil with its search for deadlocks on, which gRPC then pays for at every lock.
inline void prepare_grpc() { absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore); }

}  // namespace spar
