#include "coordinator/queue/request_queue.h"

#include <utility>

namespace spar {

void RequestQueue::post(Request request) {
  const std::scoped_lock lock(mutex_);
  if (!closed_) requests_.push_back(std::move(request));
  arrived_.notify_one();
}

void RequestQueue::answer(Duration patience) {
  std::unique_lock lock(mutex_);
  arrived_.wait_for(lock, patience, [&] { return !requests_.empty(); });
  const std::vector<Request> requests = std::exchange(requests_, {});
  lock.unlock();
  for (const Request& request : requests) request();
}

void RequestQueue::close() {
  std::vector<Request> dropped;  // After the lock is released.
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  std::swap(dropped, requests_);
}

}  // namespace spar
