#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "engine/base/time.h"
#include "spar/v1/coordinator.grpc.pb.h"
#include "worker/client/endpoint.h"

namespace spar {

// The worker's end of the Coordinator service. It signs each request as `self`, and is safe to
// share between threads. Every call throws std::runtime_error if the coordinator refuses it, or its
// TLS does not match.
class Client {
 public:
  Client(Endpoint endpoint, v1::Worker self);

  // These try until they succeed. Once `stop` is requested, a report gets one brief last try, if
  // the coordinator was answering.
  std::optional<v1::LeaseResponse> lease(v1::LeaseRequest request, const std::stop_token& stop);
  void report(v1::ReportRequest request, const std::stop_token& stop);
  std::optional<v1::VouchResponse> vouch(v1::VouchRequest request, const std::stop_token& stop);
  std::optional<v1::FetchResponse> fetch(v1::FetchRequest request, const std::stop_token& stop);

  // These try once. Renewing is also what finds a coordinator that has moved, so call it regularly.
  std::optional<v1::RenewResponse> renew(v1::RenewRequest request, const std::stop_token& stop);
  void complain(v1::ComplainRequest request, const std::stop_token& stop);
  void leave();

 private:
  using Stub = v1::Coordinator::Stub;
  template <class Request, class Response>
  using Method = grpc::Status (Stub::*)(grpc::ClientContext*, const Request&, Response*);

  struct Connection {
    std::string address;  // Empty, and without a stub, while none is known.
    std::unique_ptr<Stub> stub;
    std::stop_source replaced;
  };

  std::shared_ptr<Connection> connection();
  void connect(const std::string& address);
  void note_unreachable(const std::string& address, const std::string& why);

  template <class Request, class Response>
  std::optional<Response> call_once(Method<Request, Response> method, Request& request,
                                    std::chrono::seconds timeout, const std::stop_token& stop);
  template <class Request, class Response>
  std::optional<Response> call_with_retries(Method<Request, Response> method, Request& request,
                                            const std::stop_token& stop);

  Endpoint endpoint_;
  v1::Worker self_;
  std::mutex mutex_;
  std::shared_ptr<Connection> connection_;
  std::atomic<bool> reachable_ = true;
  std::atomic<Instant> last_answer_;  // When a call was last answered, or the connection was made.
};

}  // namespace spar
