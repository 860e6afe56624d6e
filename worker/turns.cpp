#include "worker/turns.h"

#include <utility>

namespace spar {

bool Turns::may_lead(int core, int width) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(width_, width) != width) changed_.notify_all();
  return core < cores_ / width;
}

bool Turns::stand_by(int core, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  return changed_.wait(lock, stop, [&] { return core < cores_ / width_; });
}

bool Turns::take(int width, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const std::int64_t ticket = tickets_++;
  if (!changed_.wait(lock, stop, [&] { return ticket == served_ && free_ >= width; })) return false;
  ++served_;
  free_ -= width;
  changed_.notify_all();
  return true;
}

void Turns::give_back(int width) {
  const std::scoped_lock lock(mutex_);
  free_ += width;
  changed_.notify_all();
}

}  // namespace spar
