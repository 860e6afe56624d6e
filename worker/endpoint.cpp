#include "worker/endpoint.h"

#include <fmt/core.h>
#include <grpcpp/client_context.h>
#include <grpcpp/create_channel.h>

#include "engine/input/loopback.h"
#include "engine/input/text_file.h"
#include "engine/input/words.h"
#include "proto/prepare_grpc.h"

namespace spar {

Address Address::read(std::string_view what, std::string_view text, int lowest_port) {
  const std::size_t colon = text.rfind(':');
  const std::string host = lower_case(text.substr(0, colon));
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  const std::size_t stray = host.find_first_not_of(
      bracketed ? "[]:.0123456789abcdef" : "abcdefghijklmnopqrstuvwxyz0123456789.-_");
  if (colon == std::string_view::npos || host.empty() || stray != std::string::npos) {
    throw InputError(
        fmt::format("{} takes HOST:PORT, as in 127.0.0.1:7727, not {}", what, quote(text)));
  }
  return {.host = host == "localhost" ? "127.0.0.1" : host,
          .port = static_cast<int>(parse_integer(fmt::format("the port of {}", what),
                                                 text.substr(colon + 1), lowest_port, 65535))};
}

std::string Address::text() const { return fmt::format("{}:{}", host, port); }

bool Address::is_loopback() const { return is_loopback_address(host); }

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
