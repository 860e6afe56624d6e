#include "coordinator/service/inbox.h"

#include <utility>

namespace spar {

void Inbox::post(Letter letter) {
  const std::scoped_lock lock(mutex_);
  if (!closed_) letters_.push_back(std::move(letter));
  arrived_.notify_one();
}

std::vector<Letter> Inbox::take(Duration patience) {
  std::unique_lock lock(mutex_);
  arrived_.wait_for(lock, patience, [&] { return !letters_.empty(); });
  return std::exchange(letters_, {});
}

void Inbox::close() {
  std::vector<Letter> dropped;  // After the lock is released.
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  std::swap(dropped, letters_);
}

}  // namespace spar
