#include "worker/client.h"

#include <stdexcept>
#include <utility>

#include <grpcpp/create_channel.h>
#include <spdlog/spdlog.h>

#include "engine/input/input_error.h"
#include "worker/sleep.h"

namespace spar {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr seconds kPatient(30);
constexpr seconds kBrief(2);

std::shared_ptr<grpc::Channel> open_channel(const std::string& address) {
  grpc::ChannelArguments arguments;
  // Otherwise http_proxy captures even loopback traffic.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // The default backoff grows to two minutes, which a restarted coordinator would spend idle.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  return grpc::CreateCustomChannel("dns:///" + address, grpc::InsecureChannelCredentials(),
                                   arguments);
}

bool is_refusal(const grpc::Status& status) {
  switch (status.error_code()) {
    case grpc::StatusCode::UNAUTHENTICATED:
    case grpc::StatusCode::PERMISSION_DENIED:
    case grpc::StatusCode::FAILED_PRECONDITION:
    case grpc::StatusCode::INVALID_ARGUMENT:
    case grpc::StatusCode::RESOURCE_EXHAUSTED:
    case grpc::StatusCode::UNIMPLEMENTED:
      return true;
    default:
      return false;
  }
}

}  // namespace

Client::Client(const std::string& address, std::string token, v1::Worker self)
    : address_(address),
      token_(std::move(token)),
      self_(std::move(self)),
      stub_(v1::Coordinator::NewStub(open_channel(address))) {}

template <class Request, class Response>
std::optional<Response> Client::attempt(Method<Request, Response> method, Request& request,
                                        seconds timeout, const std::stop_token& stop) {
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + timeout);
  // Waiting inside the call is what lets gRPC reconnect promptly; the first failure is not hidden.
  context.set_wait_for_ready(!reachable_);
  if (!token_.empty()) context.AddMetadata("authorization", "Bearer " + token_);
  const std::stop_callback cancel(stop, [&] { context.TryCancel(); });

  *request.mutable_worker() = self_;
  Response response;
  const grpc::Status status = (*stub_.*method)(&context, request, &response);
  if (status.ok()) {
    if (!reachable_.exchange(true)) spdlog::info("reached the coordinator at {}", address_);
    return response;
  }
  if (is_refusal(status)) {
    throw std::runtime_error(fmt::format("the coordinator at {} refused this worker: {}", address_,
                                         printable(status.error_message())));
  }
  return std::nullopt;
}

template <class Request, class Response>
std::optional<Response> Client::insist(Method<Request, Response> method, Request& request,
                                       const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    if (auto response = attempt(method, request, kPatient, stop)) return response;
    if (sleep_for(milliseconds(100), stop) && reachable_.exchange(false)) {
      spdlog::info("no coordinator answers at {}; waiting for one", address_);
    }
  }
  return std::nullopt;
}

std::optional<v1::LeaseResponse> Client::lease(int games, const std::stop_token& stop) {
  v1::LeaseRequest request;
  request.set_games(games);
  return insist(&Stub::Lease, request, stop);
}

void Client::report(v1::ReportRequest request, const std::stop_token& stop) {
  if (!insist(&Stub::Report, request, stop) && reachable_) {
    attempt(&Stub::Report, request, kBrief, {});
  }
}

std::optional<v1::RenewResponse> Client::renew(v1::RenewRequest request,
                                               const std::stop_token& stop) {
  return attempt(&Stub::Renew, request, kBrief, stop);
}

void Client::vouch(v1::VouchRequest request, const std::stop_token& stop) {
  insist(&Stub::Vouch, request, stop);
}

void Client::complain(v1::ComplainRequest request) {
  attempt(&Stub::Complain, request, kBrief, {});
}

void Client::leave() {
  v1::LeaveRequest request;
  if (reachable_) attempt(&Stub::Leave, request, kBrief, {});
}

}  // namespace spar
