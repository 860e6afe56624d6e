#pragma once

#include <future>
#include <stop_token>
#include <thread>

#include "worker/worker.h"

namespace spar {

// A worker on threads of its own, which stops when this is destroyed.
class BackgroundWorker {
 public:
  explicit BackgroundWorker(const WorkerOptions& options) {
    std::packaged_task task(
        [options](const std::stop_token& stop) { return run_worker(options, stop); });
    outcome_ = task.get_future().share();
    thread_ = std::jthread(std::move(task));
  }

  void stop() { thread_.request_stop(); }

  // Waits up to `patience` for the worker to end. If it failed, this throws what it threw.
  [[nodiscard]] bool ended(Duration patience = {}) const {
    return outcome_.wait_for(patience) == std::future_status::ready && outcome().games >= 0;
  }

  // Waits for the end.
  [[nodiscard]] WorkerOutcome outcome() const { return outcome_.get(); }

 private:
  std::shared_future<WorkerOutcome> outcome_;
  std::jthread thread_;
};

}  // namespace spar
