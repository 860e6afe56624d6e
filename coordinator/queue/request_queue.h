#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <vector>

#include "coordinator/store/store.h"

namespace spar {

struct Stopping : std::runtime_error {
  Stopping() : std::runtime_error("the coordinator is stopping") {}
};

// How other threads get work done on the queue's thread.
class RequestQueue {
 public:
  using Request = std::function<void()>;

  void post(Request request);

  // Waits for the result of `work`. What it throws is thrown here, except a WriteFailure, which
  // ends the coordinator. Throws Stopping if the request is dropped.
  template <class Work>
  auto ask(const Work& work) {
    auto promise = std::make_shared<std::promise<std::invoke_result_t<Work>>>();
    auto result = promise->get_future();
    post([&work, promise = std::move(promise)] {
      try {
        promise->set_value(work());
      } catch (const WriteFailure&) {
        throw;
      } catch (const std::exception&) {
        promise->set_exception(std::current_exception());
      }
    });
    try {
      return result.get();
    } catch (const std::future_error&) {
      throw Stopping();
    }
  }

  // For the queue's thread: does all that has arrived, in order, waiting up to `patience` for the
  // first.
  void answer(Duration patience);
  // Drops what is waiting, and whatever comes later.
  void close();

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::vector<Request> requests_;
  bool closed_ = false;
};

}  // namespace spar
