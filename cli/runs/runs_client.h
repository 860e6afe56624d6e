#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "coordinator/api/grpc/worker_calls.h"
#include "coordinator/exports/exports.h"
#include "coordinator/model/listing.h"
#include "worker/client/endpoint.h"

namespace spar {

struct Unreachable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The caller's end of the Runs service. Every call throws InputError if it is refused,
// Unreachable if nobody answers, and std::runtime_error if trying again would not help.
class RunsClient {
 public:
  enum class Action : std::uint8_t { kPause, kResume, kStop, kDelete };

  explicit RunsClient(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

  // Those that name its coordinator, for a command that the user is told to type.
  [[nodiscard]] std::string flags() const {
    return endpoint_.address_file.empty() ? "--connect " + endpoint_.address
                                          : "--address-file " + endpoint_.address_file.string();
  }

  Submitted submit(const Submission& submission, bool fresh);
  StoreStatus status();
  RunStatus status(const std::string& run);
  // Of the query, it takes `search`, `most`, and the state "open".
  RunList list(const RunQuery& query);
  FleetStatus fleet();
  RunStatus act(Action action, const std::string& run);
  std::string export_run(const std::string& run, const ExportOptions& options, const Write& write);
  // A copy of its store, in pieces. That is whole only if this returns.
  void backup(const std::function<void(std::string_view)>& write);

 private:
  // For a call that only reads, and answers in JSON.
  template <class Answer, class Request, class Method>
  Answer ask(Method method, const Request& request);
  template <class Call>
  void call(const Call& perform);

  Endpoint endpoint_;
  std::string address_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace spar
