#include "worker/core.h"

#include <utility>

namespace spar {

void Core::hold(std::optional<v1::BatchId> batch, Instant now) {
  const std::scoped_lock lock(mutex_);
  batch_ = std::move(batch);
  abandoned_ = false;
  moved_ = now;
}

std::optional<v1::RenewRequest::Held> Core::held(Instant now) {
  const std::scoped_lock lock(mutex_);
  if (!batch_) return std::nullopt;
  if (const std::int64_t plies = plies_; std::exchange(plies_seen_, plies) != plies) moved_ = now;
  v1::RenewRequest::Held held;
  *held.mutable_batch() = *batch_;
  held.set_still_ns((now - moved_).count());
  return held;
}

void Core::abandon(const v1::BatchId& batch) {
  const std::scoped_lock lock(mutex_);
  if (batch_ && batch_->run_key() == batch.run_key() &&
      batch_->first_game() == batch.first_game() && batch_->is_analysis() == batch.is_analysis())
    abandoned_ = true;
}

}  // namespace spar
