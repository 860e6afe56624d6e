#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <grpcpp/server_context.h>

#include "engine/search/limit.h"
#include "spar/v1/coordinator.grpc.pb.h"

namespace spar {

// A call that awaits its answer, without holding a thread. One that is dropped unanswered fails
// with UNAVAILABLE, so that the worker tries again.
template <class Request, class Response>
class Call {
 public:
  Call(grpc::CallbackServerContext& context, grpc::ServerUnaryReactor& reactor,
       const Request& request, Response& response)
      : context_(&context), request_(&request), response_(&response), reactor_(&reactor) {}

  // These three are gone once the call is answered.
  [[nodiscard]] const Request& request() const { return *request_; }
  [[nodiscard]] Response& response() { return *response_; }
  [[nodiscard]] bool cancelled() const { return context_->IsCancelled(); }

  void answer(const grpc::Status& status = grpc::Status::OK) { reactor_.release()->Finish(status); }

 private:
  struct Drop {
    void operator()(grpc::ServerUnaryReactor* reactor) const {
      reactor->Finish({grpc::StatusCode::UNAVAILABLE, "the coordinator is stopping"});
    }
  };

  grpc::CallbackServerContext* context_;
  const Request* request_;
  Response* response_;
  std::unique_ptr<grpc::ServerUnaryReactor, Drop> reactor_;
};

using LeaseCall = Call<v1::LeaseRequest, v1::LeaseResponse>;
using RenewCall = Call<v1::RenewRequest, v1::RenewResponse>;
using ReportCall = Call<v1::ReportRequest, v1::ReportResponse>;
using LeaveCall = Call<v1::LeaveRequest, v1::LeaveResponse>;
using VouchCall = Call<v1::VouchRequest, v1::VouchResponse>;
using ComplainCall = Call<v1::ComplainRequest, v1::ComplainResponse>;

struct Calls {
  std::vector<LeaseCall> leases;
  std::vector<RenewCall> renewals;
  std::vector<ReportCall> reports;
  std::vector<LeaveCall> leaves;
  std::vector<VouchCall> vouchers;
  std::vector<ComplainCall> complaints;

  [[nodiscard]] bool empty() const {
    return leases.empty() && renewals.empty() && reports.empty() && leaves.empty() &&
           vouchers.empty() && complaints.empty();
  }
};

// Where gRPC's threads meet the coordinator's one. They check the token and leave the call here.
class Inbox final : public v1::Coordinator::CallbackService {
 public:
  // With an empty token, anyone may call.
  explicit Inbox(std::string token) : token_(std::move(token)) {}

  // All the calls that have arrived, waiting up to `patience` for the first.
  Calls take(Duration patience);
  // Drops the calls that are waiting, and any that come later.
  void close();

 private:
  using Context = grpc::CallbackServerContext;
  using Reactor = grpc::ServerUnaryReactor;

  Reactor* Lease(Context* context, const v1::LeaseRequest* request,
                 v1::LeaseResponse* response) override;
  Reactor* Renew(Context* context, const v1::RenewRequest* request,
                 v1::RenewResponse* response) override;
  Reactor* Report(Context* context, const v1::ReportRequest* request,
                  v1::ReportResponse* response) override;
  Reactor* Leave(Context* context, const v1::LeaveRequest* request,
                 v1::LeaveResponse* response) override;
  Reactor* Vouch(Context* context, const v1::VouchRequest* request,
                 v1::VouchResponse* response) override;
  Reactor* Complain(Context* context, const v1::ComplainRequest* request,
                    v1::ComplainResponse* response) override;

  template <class Request, class Response>
  Reactor* post(std::vector<Call<Request, Response>> Calls::* queue, Context& context,
                const Request& request, Response& response);
  [[nodiscard]] bool is_authorised(const Context& context) const;

  std::string token_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  Calls calls_;
  bool closed_ = false;
};

}  // namespace spar
