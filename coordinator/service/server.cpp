#include "coordinator/service/server.h"

#include <fmt/core.h>
#include <grpcpp/server_builder.h>

#include "coordinator/service/desk.h"
#include "coordinator/service/inbox.h"
#include "engine/input/input_error.h"

namespace spar {

Server::Server(const std::string& host, int port, std::string token)
    : inbox_(std::make_unique<Inbox>(std::move(token))), desk_(std::make_unique<Desk>()) {
  const std::string wanted = fmt::format("{}:{}", host, port);
  grpc::ServerBuilder builder;
  // Otherwise two coordinators share one port, and each gets some of the workers.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddListeningPort(wanted, grpc::InsecureServerCredentials(), &port);
  builder.RegisterService(inbox_.get());
  server_ = builder.BuildAndStart();
  if (!server_) throw InputError(fmt::format("cannot listen on {}; is the port in use?", wanted));
  address_ = fmt::format("{}:{}", host, port);
}

// gRPC waits for every call to be answered, so those that are waiting go first.
Server::~Server() {
  inbox_->close();
  desk_.reset();
  server_->Shutdown(std::chrono::system_clock::now() + std::chrono::milliseconds(100));
}

bool Server::has_workers() const { return !desk_->roster().empty(); }

void Server::serve(Scheduler& scheduler, Duration patience) {
  Calls calls = inbox_->take(patience);
  desk_->answer(std::move(calls), scheduler, steady_now());
}

}  // namespace spar
