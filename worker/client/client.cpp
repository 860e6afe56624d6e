#include "worker/client/client.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <grpcpp/channel.h>
#include <spdlog/spdlog.h>

#include "engine/base/input_error.h"
#include "worker/client/sleep.h"

namespace spar {
namespace {

using std::chrono::milliseconds;

constexpr std::chrono::seconds kLongTimeout(30);
constexpr std::chrono::seconds kShortTimeout(2);

// After this long without an answer, reconnect. TCP takes 15 minutes to notice a dead connection.
constexpr std::chrono::seconds kLongestSilence(15);

bool is_refusal(const grpc::Status& status) {
  switch (status.error_code()) {
    case grpc::StatusCode::UNAUTHENTICATED:
    case grpc::StatusCode::PERMISSION_DENIED:
    case grpc::StatusCode::FAILED_PRECONDITION:
    case grpc::StatusCode::INVALID_ARGUMENT:
    case grpc::StatusCode::UNIMPLEMENTED:
      return true;
    case grpc::StatusCode::RESOURCE_EXHAUSTED:
      return !is_overload(status);
    default:
      return false;
  }
}

}  // namespace

Client::Client(Endpoint endpoint, v1::Worker self)
    : endpoint_(std::move(endpoint)), self_(std::move(self)) {
  connect(endpoint_.current_address());
}

std::shared_ptr<Client::Connection> Client::connection() {
  const std::scoped_lock lock(mutex_);
  return connection_;
}

void Client::connect(const std::string& address) {
  auto made = std::make_shared<Connection>(Connection{.address = address});
  if (!address.empty()) made->stub = v1::Coordinator::NewStub(endpoint_.open(address));
  last_answer_ = steady_now();
  const std::scoped_lock lock(mutex_);
  if (connection_) connection_->replaced.request_stop();
  connection_ = std::move(made);
}

void Client::note_unreachable(const std::string& address, const std::string& why) {
  if (!reachable_.exchange(false)) return;
  if (address.empty()) {
    spdlog::info("{} names no coordinator; waiting for one",
                 printable(endpoint_.address_file.string()));
  } else {
    spdlog::info("no coordinator answers at {} ({}); waiting for one", address, printable(why));
  }
}

template <class Request, class Response>
std::optional<Response> Client::call_once(Method<Request, Response> method, Request& request,
                                          std::chrono::seconds timeout,
                                          const std::stop_token& stop) {
  const std::shared_ptr<Connection> line = connection();
  if (!line->stub) {
    note_unreachable("", "");
    return std::nullopt;
  }
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + timeout);
  // Waiting inside the call is what lets gRPC reconnect promptly; the first failure is not hidden.
  context.set_wait_for_ready(!reachable_ && timeout == kLongTimeout);
  endpoint_.sign(context);
  const auto cancel = [&] { context.TryCancel(); };
  const std::stop_callback if_stopped(stop, cancel);
  const std::stop_callback if_replaced(line->replaced.get_token(), cancel);

  *request.mutable_worker() = self_;
  Response response;
  const grpc::Status status = (*line->stub.*method)(&context, request, &response);
  if (status.ok()) {
    last_answer_ = steady_now();
    if (!reachable_.exchange(true)) spdlog::info("reached the coordinator at {}", line->address);
    return response;
  }
  if (is_refusal(status)) {
    throw std::runtime_error(fmt::format("the coordinator at {} refused this worker: {}",
                                         line->address, printable(status.error_message())));
  }
  endpoint_.check_tls(line->address, status.error_message());
  // A coordinator that has finished goes away just after it dismisses its workers.
  if (sleep_for(milliseconds(100), stop) && !line->replaced.stop_requested())
    note_unreachable(line->address, status.error_message());
  return std::nullopt;
}

template <class Request, class Response>
std::optional<Response> Client::call_with_retries(Method<Request, Response> method,
                                                  Request& request, const std::stop_token& stop) {
  for (milliseconds pause(20); !stop.stop_requested();
       pause = std::min(2 * pause, milliseconds(1000))) {
    if (auto response = call_once(method, request, kLongTimeout, stop)) return response;
    sleep_for(pause, stop);
  }
  return std::nullopt;
}

std::optional<v1::LeaseResponse> Client::lease(v1::LeaseRequest request,
                                               const std::stop_token& stop) {
  return call_with_retries(&Stub::Lease, request, stop);
}

void Client::report(v1::ReportRequest request, const std::stop_token& stop) {
  if (!call_with_retries(&Stub::Report, request, stop) && reachable_) {
    call_once(&Stub::Report, request, kShortTimeout, {});
  }
}

std::optional<v1::VouchResponse> Client::vouch(v1::VouchRequest request,
                                               const std::stop_token& stop) {
  return call_with_retries(&Stub::Vouch, request, stop);
}

std::optional<v1::FetchResponse> Client::fetch(v1::FetchRequest request,
                                               const std::stop_token& stop) {
  return call_with_retries(&Stub::Fetch, request, stop);
}

std::optional<v1::RenewResponse> Client::renew(v1::RenewRequest request,
                                               const std::stop_token& stop) {
  if (auto response = call_once(&Stub::Renew, request, std::chrono::seconds(5), stop))
    return response;
  const std::string address = endpoint_.current_address();
  if (!address.empty() &&
      (address != connection()->address || steady_now() - last_answer_.load() > kLongestSilence))
    connect(address);
  return std::nullopt;
}

void Client::complain(v1::ComplainRequest request, const std::stop_token& stop) {
  call_once(&Stub::Complain, request, kLongTimeout, stop);
}

void Client::leave() {
  v1::LeaveRequest request;
  if (reachable_) call_once(&Stub::Leave, request, kShortTimeout, {});
}

}  // namespace spar
