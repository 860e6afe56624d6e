// The two gRPC services. All that they are given must outlive them.
#pragma once

#include <memory>

#include <grpcpp/impl/service_type.h>

#include "coordinator/api/access/tokens.h"
#include "coordinator/api/grpc/worker_calls.h"

namespace spar {

// Those whose calls reach a service.
struct Callers {
  const Tokens* tokens = nullptr;
  bool are_own_user = false;

  [[nodiscard]] Identity identify(const grpc::ServerContextBase& context) const {
    const auto header = context.client_metadata().find("authorization");
    if (header == context.client_metadata().end()) return tokens->identify("", are_own_user);
    return tokens->identify({header->second.data(), header->second.size()}, are_own_user);
  }

  [[nodiscard]] RpcError refusal_of_stranger() const {
    return {grpc::StatusCode::UNAUTHENTICATED, tokens->why_refused()};
  }
};

// Of coordinator.proto. It hands each call to the queue's thread, and holds no thread for it.
std::unique_ptr<grpc::Service> make_worker_service(RequestQueue& requests, WorkerCalls& calls,
                                                   Callers callers);
// Of runs.proto. Each call has a thread of its own.
std::unique_ptr<grpc::Service> make_runs_service(Coordinator& coordinator, Callers callers);

}  // namespace spar
