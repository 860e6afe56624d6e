#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <variant>
#include <vector>

#include <grpcpp/server_context.h>

#include "coordinator/service/refusal.h"
#include "coordinator/store/store.h"
#include "engine/time.h"
#include "spar/v1/coordinator.pb.h"

namespace spar {

class Dispatcher;

inline Refusal stopping() { return {grpc::StatusCode::UNAVAILABLE, "the coordinator is stopping"}; }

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
  void refuse(const Refusal& refusal) { reactor_.release()->Finish(refusal.status()); }

 private:
  struct Drop {
    void operator()(grpc::ServerUnaryReactor* reactor) const {
      reactor->Finish(stopping().status());
    }
  };

  grpc::CallbackServerContext* context_;
  const Request* request_;
  Response* response_;
  std::unique_ptr<grpc::ServerUnaryReactor, Drop> reactor_;
};

using LeaseCall = Call<v1::LeaseRequest, v1::LeaseResponse>;
using ReportCall = Call<v1::ReportRequest, v1::ReportResponse>;
// Work that another thread wants done on the coordinator's.
using Errand = std::function<void(Dispatcher&)>;

using Letter = std::variant<LeaseCall, ReportCall, Call<v1::RenewRequest, v1::RenewResponse>,
                            Call<v1::LeaveRequest, v1::LeaveResponse>,
                            Call<v1::VouchRequest, v1::VouchResponse>,
                            Call<v1::ComplainRequest, v1::ComplainResponse>,
                            Call<v1::FetchRequest, v1::FetchResponse>, Errand>;

// Where all other threads meet the coordinator's one.
class Inbox {
 public:
  void post(Letter letter);

  // Has `work` done, and waits for its result. What it throws is thrown here, but for a
  // WriteFailure, which ends the coordinator. Throws Refusal if that is stopping.
  template <class Work>
  auto ask(const Work& work);

  // All that has arrived, in order, waiting up to `patience` for the first.
  std::vector<Letter> take(Duration patience);
  // Drops what is waiting, and whatever comes later.
  void close();

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::vector<Letter> letters_;
  bool closed_ = false;
};

template <class Work>
auto Inbox::ask(const Work& work) {
  auto promise = std::make_shared<std::promise<std::invoke_result_t<Work, Dispatcher&>>>();
  auto result = promise->get_future();
  post([&work, promise = std::move(promise)](Dispatcher& dispatcher) {
    try {
      promise->set_value(work(dispatcher));
    } catch (const WriteFailure&) {
      throw;
    } catch (const std::exception&) {
      promise->set_exception(std::current_exception());
    }
  });
  try {
    return result.get();
  } catch (const std::future_error&) {
    throw stopping();
  }
}

}  // namespace spar
