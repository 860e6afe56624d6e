#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "coordinator/config/submission.h"
#include "coordinator/json.h"
#include "worker/endpoint.h"

namespace spar {

struct Unreachable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The caller's end of the Runs service. Every call throws InputError if it is refused, and
// Unreachable if nobody answers.
class Remote {
 public:
  enum class Action : std::uint8_t { kPause, kResume, kStop, kDelete };

  struct Submitted {
    std::int64_t run = 0;
    bool is_new = false;
    std::string difference;
    std::int64_t resumed_games = 0;
    std::int64_t cores = 0;
  };

  explicit Remote(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

  Submitted submit(const Submission& submission, bool fresh);
  // Of one run, or with an empty `run`, of all.
  Json status(const std::string& run);
  Json act(Action action, const std::string& run);
  void export_run(const std::string& run, std::string_view format, double margin,
                  const std::function<void(std::string_view)>& write);

 private:
  template <class Call>
  void call(const Call& perform);

  Endpoint endpoint_;
  std::string address_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace spar
