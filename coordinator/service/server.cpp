#include "coordinator/service/server.h"

#include <fmt/core.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/server_builder.h>

#include "coordinator/service/desk.h"
#include "coordinator/service/services.h"
#include "proto/prepare_grpc.h"

namespace spar {
namespace {

std::shared_ptr<grpc::ServerCredentials> credentials_of(const std::optional<TlsIdentity>& tls) {
  if (!tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({.private_key = tls->key, .cert_chain = tls->certificate});
  return grpc::SslServerCredentials(options);
}

}  // namespace

Server::Server(ServerOptions options)
    : options_(std::move(options)),
      inbox_(std::make_unique<Inbox>()),
      desk_(std::make_unique<Desk>()) {
  prepare_grpc();
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  // Otherwise two coordinators share one port, and each gets some of the workers.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // Otherwise the connections of machines that vanished stay open for hours.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMilliseconds);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             kKeepaliveMilliseconds / 2);
  builder.SetMaxReceiveMessageSize(4 << 20);

  const std::string wanted = fmt::format("{}:{}", options_.host, options_.port);
  builder.AddListeningPort(wanted, credentials_of(options_.guard.tls), &options_.port);
  int own_port = 0;
  const bool needs_own_port = options_.guard.tls || options_.host != "127.0.0.1";
  if (needs_own_port)
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &own_port);

  services_.push_back(make_worker_service(*inbox_, options_.guard.tokens));
  services_.push_back(make_runs_service(*inbox_, options_));
  for (const auto& service : services_) builder.RegisterService(service.get());
  server_ = builder.BuildAndStart();
  if (!server_) throw InputError(fmt::format("cannot listen on {}; is the port in use?", wanted));
  own_address_ = fmt::format("127.0.0.1:{}", needs_own_port ? own_port : options_.port);
}

Server::~Server() { close(); }

// gRPC waits for every call to be answered, so those that are waiting go first.
void Server::close() {
  inbox_->close();
  desk_.reset();
  server_->Shutdown(std::chrono::system_clock::now() + std::chrono::milliseconds(100));
}

void Server::serve(Dispatcher& dispatcher, Duration patience) {
  std::vector<Letter> letters = inbox_->take(desk_->has_backlog() ? Duration() : patience);
  desk_->answer(std::move(letters), dispatcher, steady_now());
}

}  // namespace spar
