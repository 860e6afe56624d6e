// The two gRPC services. Their inbox, tokens and options must outlive them.
#pragma once

#include <memory>

#include <grpcpp/impl/service_type.h>

#include "coordinator/service/inbox.h"
#include "coordinator/service/server.h"

namespace spar {

// Of coordinator.proto. It leaves each call in the inbox.
std::unique_ptr<grpc::Service> make_worker_service(Inbox& inbox, const Tokens& tokens);

// Of runs.proto. Reading a config or the store is slow, so each call does that on a thread of its
// own, and troubles the coordinator's only for the rest.
std::unique_ptr<grpc::Service> make_runs_service(Inbox& inbox, const ServerOptions& options);

inline Role role_of(const grpc::ServerContextBase& context, const Tokens& tokens) {
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return tokens.role_of("");
  return tokens.role_of({header->second.data(), header->second.size()});
}

}  // namespace spar
