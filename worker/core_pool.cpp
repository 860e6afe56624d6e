#include "worker/core_pool.h"

#include <utility>

namespace spar {

bool CorePool::may_lead(int core, int threads) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(threads_, threads) != threads) changed_.notify_all();
  return core < cores_ / threads;
}

bool CorePool::stand_by(int core, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  return changed_.wait(lock, stop, [&] { return core < cores_ / threads_; });
}

bool CorePool::take(int threads, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const std::int64_t ticket = tickets_++;
  if (!changed_.wait(lock, stop, [&] { return ticket == served_ && free_ >= threads; }))
    return false;
  ++served_;
  free_ -= threads;
  changed_.notify_all();
  return true;
}

void CorePool::give_back(int threads) {
  const std::scoped_lock lock(mutex_);
  free_ += threads;
  changed_.notify_all();
}

}  // namespace spar
