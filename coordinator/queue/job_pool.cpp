#include "coordinator/queue/job_pool.h"

#include <stop_token>

namespace spar {

void JobPool::add(std::packaged_task<void()> job) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(job));
  arrived_.notify_one();
  if (std::ssize(waiting_) > idle_threads_ && std::ssize(threads_) < most_threads_)
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void JobPool::work(const std::stop_token& stop) {
  while (!stop_) {
    if (run_next()) continue;
    std::unique_lock lock(mutex_);
    ++idle_threads_;
    arrived_.wait(lock, stop, [&] { return !waiting_.empty(); });
    --idle_threads_;
  }
}

bool JobPool::run_next() {
  std::unique_lock lock(mutex_);
  if (waiting_.empty()) return false;
  std::packaged_task job = std::move(waiting_.front());
  waiting_.pop_front();
  lock.unlock();
  job();
  on_done_();
  return true;
}

}  // namespace spar
