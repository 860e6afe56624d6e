#pragma once

#include <deque>
#include <list>
#include <memory>
#include <variant>
#include <vector>

#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include "coordinator/api/grpc/dispatcher.h"
#include "coordinator/api/grpc/rpc_error.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

// A call that awaits its answer, without holding a thread. One that is dropped unanswered fails
// with UNAVAILABLE, so that the worker tries again.
template <class Request, class Response>
class Call {
 public:
  Call(grpc::CallbackServerContext& context, grpc::ServerUnaryReactor& reactor,
       const Request& request, Response& response)
      : context_(&context), request_(&request), response_(&response), reactor_(&reactor) {}

  // Both are gone once the call is answered.
  [[nodiscard]] const Request& request() const { return *request_; }
  [[nodiscard]] bool cancelled() const { return context_->IsCancelled(); }

  void answer(Response response = {}) {
    *response_ = std::move(response);
    reactor_.release()->Finish(grpc::Status::OK);
  }
  void refuse(const RpcError& refusal) { reactor_.release()->Finish(refusal.status()); }

 private:
  struct Drop {
    void operator()(grpc::ServerUnaryReactor* reactor) const {
      reactor->Finish({grpc::StatusCode::UNAVAILABLE, Stopping().what()});
    }
  };

  grpc::CallbackServerContext* context_;
  const Request* request_;
  Response* response_;
  std::unique_ptr<grpc::ServerUnaryReactor, Drop> reactor_;
};

using LeaseCall = Call<v1::LeaseRequest, v1::LeaseResponse>;
using ReportCall = Call<v1::ReportRequest, v1::ReportResponse>;
using WorkerCall = std::variant<
    LeaseCall, ReportCall, Call<v1::RenewRequest, v1::RenewResponse>,
    Call<v1::LeaveRequest, v1::LeaveResponse>, Call<v1::VouchRequest, v1::VouchResponse>,
    Call<v1::ComplainRequest, v1::ComplainResponse>, Call<v1::FetchRequest, v1::FetchResponse>>;

// Holds the workers' calls until they can be answered, on the queue's thread. The reports that
// arrive during one commit share the next (group commit), so the disk's rate of syncs does not
// limit the cluster.
class WorkerCalls {
 public:
  // Both must outlive this.
  WorkerCalls(Coordinator& coordinator, Dispatcher& dispatcher)
      : coordinator_(&coordinator), dispatcher_(&dispatcher) {}

  void take(WorkerCall call, Instant now);
  void commit_reports(Instant now);
  void answer_leases(Instant now);

  // If so, commit_reports should be called again without waiting for calls.
  [[nodiscard]] bool has_backlog() const { return !reports_.empty(); }

 private:
  struct Waiting {
    LeaseCall call;
    Instant since;
  };

  // False if the call must wait on.
  bool answer_lease(LeaseCall& call, bool is_due, Instant now);

  Coordinator* coordinator_;
  Dispatcher* dispatcher_;
  std::deque<ReportCall> reports_;
  std::list<Waiting> waiting_;        // For a batch, longest first.
  std::vector<WorkerCall> deferred_;  // Until their runs are loaded.
};

}  // namespace spar
