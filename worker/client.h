#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "spar/v1/coordinator.grpc.pb.h"

namespace spar {

// The worker's end of the Coordinator service. It signs each request as `self`, and is safe to
// share between threads. Every call throws std::runtime_error if the coordinator refuses it.
class Client {
 public:
  Client(const std::string& address, std::string token, v1::Worker self);

  // These try until they succeed. Once `stop` is requested, a report gets one brief last try.
  std::optional<v1::LeaseResponse> lease(int games, const std::stop_token& stop);
  void report(v1::ReportRequest request, const std::stop_token& stop);
  void vouch(v1::VouchRequest request, const std::stop_token& stop);

  // These try once.
  std::optional<v1::RenewResponse> renew(v1::RenewRequest request, const std::stop_token& stop);
  void complain(v1::ComplainRequest request);
  void leave();

 private:
  using Stub = v1::Coordinator::Stub;
  template <class Request, class Response>
  using Method = grpc::Status (Stub::*)(grpc::ClientContext*, const Request&, Response*);

  template <class Request, class Response>
  std::optional<Response> attempt(Method<Request, Response> method, Request& request,
                                  std::chrono::seconds timeout, const std::stop_token& stop);
  template <class Request, class Response>
  std::optional<Response> insist(Method<Request, Response> method, Request& request,
                                 const std::stop_token& stop);

  std::string address_;
  std::string token_;
  v1::Worker self_;
  std::unique_ptr<Stub> stub_;
  std::atomic<bool> reachable_ = true;
};

}  // namespace spar
