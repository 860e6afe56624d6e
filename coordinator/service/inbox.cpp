#include "coordinator/service/inbox.h"

#include <utility>

#include <openssl/crypto.h>
#include <spdlog/spdlog.h>

#include "engine/input/input_error.h"

namespace spar {

bool Inbox::is_authorised(const Context& context) const {
  if (token_.empty()) return true;
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return false;
  const std::string expected = "Bearer " + token_;
  return header->second.size() == expected.size() &&
         CRYPTO_memcmp(header->second.data(), expected.data(), expected.size()) == 0;
}

template <class Request, class Response>
Inbox::Reactor* Inbox::post(std::vector<Call<Request, Response>> Calls::* queue, Context& context,
                            const Request& request, Response& response) {
  Reactor* reactor = context.DefaultReactor();
  Call call(context, *reactor, request, response);
  if (!is_authorised(context)) {
    spdlog::warn("refused worker {}: its token is wrong or missing",
                 quote(request.worker().name()));
    call.answer({grpc::StatusCode::UNAUTHENTICATED,
                 "its token is wrong or missing; set SPAR_TOKEN or --token-file"});
    return reactor;
  }
  const std::scoped_lock lock(mutex_);
  if (!closed_) (calls_.*queue).push_back(std::move(call));
  arrived_.notify_one();
  return reactor;
}

Inbox::Reactor* Inbox::Lease(Context* context, const v1::LeaseRequest* request,
                             v1::LeaseResponse* response) {
  return post(&Calls::leases, *context, *request, *response);
}

Inbox::Reactor* Inbox::Renew(Context* context, const v1::RenewRequest* request,
                             v1::RenewResponse* response) {
  return post(&Calls::renewals, *context, *request, *response);
}

Inbox::Reactor* Inbox::Report(Context* context, const v1::ReportRequest* request,
                              v1::ReportResponse* response) {
  return post(&Calls::reports, *context, *request, *response);
}

Inbox::Reactor* Inbox::Leave(Context* context, const v1::LeaveRequest* request,
                             v1::LeaveResponse* response) {
  return post(&Calls::leaves, *context, *request, *response);
}

Inbox::Reactor* Inbox::Vouch(Context* context, const v1::VouchRequest* request,
                             v1::VouchResponse* response) {
  return post(&Calls::vouchers, *context, *request, *response);
}

Inbox::Reactor* Inbox::Complain(Context* context, const v1::ComplainRequest* request,
                                v1::ComplainResponse* response) {
  return post(&Calls::complaints, *context, *request, *response);
}

Calls Inbox::take(Duration patience) {
  std::unique_lock lock(mutex_);
  arrived_.wait_for(lock, patience, [&] { return !calls_.empty(); });
  return std::exchange(calls_, {});
}

void Inbox::close() {
  Calls dropped;  // After the lock is released.
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  std::swap(dropped, calls_);
}

}  // namespace spar
