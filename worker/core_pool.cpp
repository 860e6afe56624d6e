#include "worker/core_pool.h"

#include <algorithm>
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

std::vector<int> CorePool::take(int leader, int threads, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const std::int64_t ticket = tickets_++;
  const auto is_served = [&] {
    return ticket == served_ && std::count(is_free_.begin(), is_free_.end(), true) >= threads;
  };
  if (!changed_.wait(lock, stop, is_served)) return {};
  ++served_;
  std::vector<int> taken;
  for (int core = leader * threads % cores_; std::ssize(taken) < threads;
       core = (core + 1) % cores_) {
    if (is_free_[core]) taken.push_back(core);
    is_free_[core] = false;
  }
  changed_.notify_all();
  return taken;
}

void CorePool::give_back(const std::vector<int>& cores) {
  const std::scoped_lock lock(mutex_);
  for (const int core : cores) is_free_[core] = true;
  changed_.notify_all();
}

}  // namespace spar
