#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace spar {

// Threads for heavy work, such as a fit or the replay of a stored run, so that the queue's thread
// only keeps books. The future of a job that owns all it touches can simply be dropped.
class JobPool {
 public:
  // A job gets a new thread, up to `most_threads`, rather than wait behind a longer one. `on_done`
  // is called after each job, on the thread that did it.
  JobPool(int most_threads, std::function<void()> on_done)
      : most_threads_(most_threads), on_done_(std::move(on_done)) {}
  ~JobPool() { stop_ = true; }

  template <class Job>
  auto start(Job job) {
    std::packaged_task task(std::move(job));
    auto result = task.get_future();
    add(std::packaged_task<void()>(std::move(task)));
    return result;
  }

  // Does the oldest waiting job on this thread; a simulation has no other. False if there is none.
  bool run_next();

  // A long job should end early once this is set.
  [[nodiscard]] const std::atomic<bool>& stop() const { return stop_; }

 private:
  void add(std::packaged_task<void()> job);
  void work(const std::stop_token& stop);

  int most_threads_;
  int idle_threads_ = 0;
  std::function<void()> on_done_;
  std::atomic<bool> stop_ = false;
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<std::packaged_task<void()>> waiting_;
  std::vector<std::jthread> threads_;
};

bool is_ready(const auto& future) {
  return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace spar
