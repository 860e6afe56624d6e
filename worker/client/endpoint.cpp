#include "worker/client/endpoint.h"

#include <stdexcept>

#include <fmt/core.h>
#include <grpcpp/client_context.h>
#include <grpcpp/create_channel.h>

#include "engine/base/text_file.h"
#include "engine/base/words.h"
#include "proto/prepare_grpc.h"
#include "worker/client/address.h"

namespace spar {
namespace {

std::shared_ptr<grpc::Channel> open_channel(
    const std::string& at, const std::shared_ptr<grpc::ChannelCredentials>& credentials) {
  grpc::ChannelArguments arguments;
  // Otherwise http_proxy captures even loopback traffic.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // The default backoff grows to two minutes, which a restarted coordinator would spend idle.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  // A call without a deadline would wait for ever on a coordinator that has frozen.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMilliseconds);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetMaxReceiveMessageSize(1 << 30);
  return grpc::CreateCustomChannel("dns:///" + at, credentials, arguments);
}

// Whether gRPC over TLS answers there. It makes no call, so any certificate will do.
bool speaks_tls(const std::string& at) {
  grpc::experimental::TlsChannelCredentialsOptions options;
  options.set_verify_server_certs(false);
  options.set_certificate_verifier(std::make_shared<grpc::experimental::NoOpCertificateVerifier>());
  const auto channel = open_channel(at, grpc::experimental::TlsCredentials(options));
  const auto deadline = std::chrono::system_clock::now() + std::chrono::seconds(2);
  grpc_connectivity_state state = channel->GetState(true);
  while ((state == GRPC_CHANNEL_IDLE || state == GRPC_CHANNEL_CONNECTING) &&
         channel->WaitForStateChange(state, deadline))
    state = channel->GetState(false);
  return state == GRPC_CHANNEL_READY;
}

}  // namespace

std::string Endpoint::current_address() const {
  if (address_file.empty()) return address;
  std::string text;
  try {
    text = trim(read_text(address_file, 1000));
  } catch (const InputError&) {
    // On a network disk, a file that has just been replaced may be unreadable for a moment.
    return "";
  }
  // What it holds instead is not shown, since it may be a token.
  try {
    if (!text.empty()) Address::read("", text);
  } catch (const InputError&) {
    throw InputError({address_file.string()}, "an address file holds HOST:PORT");
  }
  return text;
}

std::shared_ptr<grpc::Channel> Endpoint::open(const std::string& at) const {
  prepare_grpc();
  return open_channel(at, uses_tls ? grpc::SslCredentials({.pem_root_certs = authorities})
                                   : grpc::InsecureChannelCredentials());
}

// gRPC tells these causes apart only in its text.
void Endpoint::check_tls(const std::string& at, const std::string& reason) const {
  const auto says = [&](std::string_view part) { return reason.find(part) != std::string::npos; };
  const auto fail = [&](std::string_view cause) {
    throw std::runtime_error(fmt::format("cannot talk to the coordinator at {}: {}", at, cause));
  };
  if (!says("failed to connect")) return;
  if (!uses_tls) {
    // A port with TLS just hangs up, but so does a tunnel to a coordinator that is down.
    if ((says("Socket closed") || says("reset by peer")) && speaks_tls(at))
      fail("it uses TLS; give --tls or --tls-ca");
  } else if (says("is not in peer certificate")) {
    fail(
        fmt::format("its TLS certificate is not for the name {}; call it by a name that is in "
                    "the certificate",
                    at.substr(0, at.rfind(':'))));
  } else if (says("certificate verify failed") || says("CERTIFICATE_VERIFY_FAILED")) {
    fail("its TLS certificate is not trusted, or is out of date; --tls-ca names those to trust");
  } else if (says("wrong version number") || says("WRONG_VERSION_NUMBER")) {
    fail("it does not use TLS; leave out --tls and --tls-ca");
  } else if (says("ALPN")) {
    fail("that port has TLS but no gRPC; give its --listen address, not that of --web");
  } else if (says("Ssl handshake failed")) {
    fail("TLS failed: " + printable(reason));
  }
}

void Endpoint::sign(grpc::ClientContext& context) const {
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
}

// A message that is too large gets the same code.
bool is_overload(const grpc::Status& status) {
  return status.error_code() == grpc::StatusCode::RESOURCE_EXHAUSTED &&
         status.error_message().find("larger than max") == std::string::npos;
}

}  // namespace spar
