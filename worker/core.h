#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

#include "engine/base/time.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

// The batch that one core holds, shared with the thread that renews leases.
class Core {
 public:
  void hold(std::optional<v1::BatchId> batch, Instant now);

  // What to tell the coordinator of its batch, if it holds one.
  [[nodiscard]] std::optional<v1::RenewRequest::Held> held(Instant now);

  // Does nothing if the core has moved on to another batch.
  void abandon(const v1::BatchId& batch);
  [[nodiscard]] const std::atomic<bool>& abandoned() const { return abandoned_; }

  // The game loop counts its moves here, which shows that the batch is making progress.
  [[nodiscard]] std::atomic<std::int64_t>& plies() { return plies_; }

 private:
  std::mutex mutex_;
  std::optional<v1::BatchId> batch_;
  std::atomic<bool> abandoned_ = false;
  std::atomic<std::int64_t> plies_ = 0;
  std::int64_t plies_seen_ = 0;
  Instant moved_;
};

}  // namespace spar
