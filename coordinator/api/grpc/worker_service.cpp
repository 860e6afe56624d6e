#include <spdlog/spdlog.h>

#include "coordinator/api/grpc/services.h"
#include "spar/v1/coordinator.grpc.pb.h"

namespace spar {
namespace {

class WorkerService final : public v1::Coordinator::CallbackService {
 public:
  WorkerService(RequestQueue& requests, WorkerCalls& calls, Callers callers)
      : requests_(&requests), calls_(&calls), callers_(callers) {}

 private:
  using Context = grpc::CallbackServerContext;
  using Reactor = grpc::ServerUnaryReactor;

  Reactor* Lease(Context* context, const v1::LeaseRequest* request,
                 v1::LeaseResponse* response) override {
    return post(*context, *request, *response);
  }
  Reactor* Renew(Context* context, const v1::RenewRequest* request,
                 v1::RenewResponse* response) override {
    return post(*context, *request, *response);
  }
  Reactor* Report(Context* context, const v1::ReportRequest* request,
                  v1::ReportResponse* response) override {
    return post(*context, *request, *response);
  }
  Reactor* Leave(Context* context, const v1::LeaveRequest* request,
                 v1::LeaveResponse* response) override {
    return post(*context, *request, *response);
  }
  Reactor* Vouch(Context* context, const v1::VouchRequest* request,
                 v1::VouchResponse* response) override {
    return post(*context, *request, *response);
  }
  Reactor* Complain(Context* context, const v1::ComplainRequest* request,
                    v1::ComplainResponse* response) override {
    return post(*context, *request, *response);
  }
  Reactor* Fetch(Context* context, const v1::FetchRequest* request,
                 v1::FetchResponse* response) override {
    return post(*context, *request, *response);
  }

  template <class Request, class Response>
  Reactor* post(Context& context, const Request& request, Response& response) {
    Reactor* reactor = context.DefaultReactor();
    Call call(context, *reactor, request, response);
    if (callers_.identify(context).role >= Role::kWorker) {
      requests_->post([calls = calls_, held = std::make_shared<WorkerCall>(std::move(call))] {
        calls->take(std::move(*held), steady_now());
      });
    } else {
      spdlog::warn("refused worker {}: its token is wrong or missing",
                   quote(request.worker().name()));
      call.refuse(callers_.refusal_of_stranger());
    }
    return reactor;
  }

  RequestQueue* requests_;
  WorkerCalls* calls_;
  Callers callers_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_worker_service(RequestQueue& requests, WorkerCalls& calls,
                                                   Callers callers) {
  return std::make_unique<WorkerService>(requests, calls, callers);
}

}  // namespace spar
