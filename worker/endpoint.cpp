#include "worker/endpoint.h"

#include <grpcpp/client_context.h>
#include <grpcpp/create_channel.h>

#include "engine/input/text_file.h"
#include "engine/input/words.h"
#include "proto/prepare_grpc.h"
#include "worker/address.h"

namespace spar {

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
  return grpc::CreateCustomChannel("dns:///" + at,
                                   uses_tls ? grpc::SslCredentials({.pem_root_certs = authorities})
                                            : grpc::InsecureChannelCredentials(),
                                   arguments);
}

std::string Endpoint::explained(const std::string& reason) const {
  const bool was_hung_up_on = !uses_tls && reason.find("failed to connect") != std::string::npos &&
                              reason.find("Socket closed") != std::string::npos;
  return printable(reason) + (was_hung_up_on ? "; if it has TLS, give --tls or --tls-ca" : "");
}

void Endpoint::sign(grpc::ClientContext& context) const {
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
}

}  // namespace spar
