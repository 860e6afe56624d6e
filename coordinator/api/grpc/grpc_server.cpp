#include "coordinator/api/grpc/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>

#include "coordinator/api/grpc/services.h"
#include "proto/prepare_grpc.h"

namespace spar {
namespace {

// gRPC adds reflection to every server of a process, or to none.
class WithoutReflection final : public grpc::ServerBuilderOption {
  void UpdateArguments(grpc::ChannelArguments* /*arguments*/) override {}
  void UpdatePlugins(std::vector<std::unique_ptr<grpc::ServerBuilderPlugin>>* plugins) override {
    const std::string name = grpc::reflection::ProtoServerReflectionPlugin().name();
    std::erase_if(*plugins, [&](const auto& plugin) { return plugin->name() == name; });
  }
};

// For calls that no other service has. A stranger is told why it is one.
class OtherCalls final : public grpc::CallbackGenericService {
 public:
  explicit OtherCalls(Callers callers) : callers_(callers) {}

 private:
  struct Refusing final : grpc::ServerGenericBidiReactor {
    explicit Refusing(const grpc::Status& status) { Finish(status); }
    void OnDone() override { delete this; }  // NOLINT(*-owning-memory)
  };

  grpc::ServerGenericBidiReactor* CreateReactor(
      grpc::GenericCallbackServerContext* context) override {
    if (callers_.identify(*context).role != Role::kStranger)
      return CallbackGenericService::CreateReactor(context);
    return new Refusing(callers_.refusal_of_stranger().status());  // NOLINT(*-owning-memory)
  }

  Callers callers_;
};

std::shared_ptr<grpc::ServerCredentials> credentials_of(const TlsIdentity& tls) {
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({.private_key = tls.key, .cert_chain = tls.certificate});
  return grpc::SslServerCredentials(options);
}

// Otherwise the connections of machines that vanished stay open for hours.
void ping_silent_connections(grpc::ServerBuilder& builder) {
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMilliseconds);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             kKeepaliveMilliseconds / 2);
}

// gRPC measures a message only once it holds all of it, inflated.
void limit_messages(grpc::ServerBuilder& builder) {
  builder.SetMaxReceiveMessageSize(4 << 20);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
}

}  // namespace

GrpcServer::GrpcServer(Coordinator& coordinator, WorkerCalls& calls, const Security& security,
                       bool is_for_own_user) {
  constexpr int kMostThreads = 512;
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  ping_silent_connections(builder);
  limit_messages(builder);
  make_room_for(0);
  builder.SetResourceQuota(quota_.SetMaxThreads(kMostThreads));

  const auto acceptor = [&](std::shared_ptr<grpc::ServerCredentials> credentials) {
    return builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
        std::move(credentials));
  };
  plain_ = acceptor(grpc::InsecureServerCredentials());
  if (security.tls) with_tls_ = acceptor(credentials_of(*security.tls));

  const Callers callers{.tokens = &security.tokens, .are_own_user = is_for_own_user};
  services_.push_back(make_worker_service(coordinator.requests(), calls, callers));
  services_.push_back(make_runs_service(coordinator, callers));
  for (const auto& service : services_) builder.RegisterService(service.get());
  // Reflection cannot ask for a token, so it is only where the owner's calls come.
  if (!is_for_own_user && !security.tokens.has_owner_token()) {
    builder.SetOption(std::make_unique<WithoutReflection>());
    other_calls_ = std::make_unique<OtherCalls>(callers);
    builder.RegisterCallbackGenericService(other_calls_.get());
  }
  server_ = builder.BuildAndStart();
  if (!server_) throw std::runtime_error("cannot start gRPC's server");
}

void GrpcServer::take(int connection, bool is_plain) {
  grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters parameters;
  parameters.fd = connection;
  (with_tls_ && !is_plain ? with_tls_ : plain_)->HandleNewConnection(&parameters);
}

void GrpcServer::make_room_for(std::int64_t cores) {
  constexpr std::int64_t kLeastBytes = 64 << 20;
  constexpr std::int64_t kBytesOfCore = 256 << 10;
  if (std::exchange(cores_, cores) != cores) quota_.Resize(kLeastBytes + (cores * kBytesOfCore));
}

}  // namespace spar
