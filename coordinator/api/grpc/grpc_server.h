#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server_builder.h>

#include "coordinator/api/access/security.h"
#include "coordinator/api/grpc/worker_calls.h"

namespace spar {

// The services, with health and reflection, for the connections that it is given. It bounds the
// memory and threads that these can take, since gRPC reads a call before its token is looked at.
class GrpcServer {
 public:
  // Its arguments must outlive it.
  GrpcServer(Coordinator& coordinator, WorkerCalls& calls, const Security& security,
             bool is_for_own_user);

  // It owns the socket from now on. `is_plain` leaves out any TLS.
  void take(int connection, bool is_plain);
  // Every core of the fleet has a call open, so the bound on memory follows their number.
  void make_room_for(std::int64_t cores);
  // Cancels the calls that are still open at the deadline.
  void close(std::chrono::system_clock::time_point deadline) { server_->Shutdown(deadline); }

 private:
  grpc::ResourceQuota quota_;
  std::int64_t cores_ = -1;
  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::unique_ptr<grpc::CallbackGenericService> other_calls_;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> plain_;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> with_tls_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace spar
