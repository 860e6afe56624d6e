#include "coordinator/api/http/http_server.h"

#include "coordinator/api/access/own_user.h"
#include "coordinator/api/http/http_stream.h"

namespace spar {
namespace {

// Handlers see only the request, so this travels in it, as the library's REMOTE_ADDR does.
constexpr const char* kOwnUserHeader = "OWN_USER";

}  // namespace

HttpServer::HttpServer(const std::optional<TlsIdentity>& tls)
    : tls_(tls ? SSL_CTX_new(TLS_server_method()) : nullptr, SSL_CTX_free) {
  if (tls) use_identity(*tls_, *tls);
  // The library's default lets two servers share one port.
  set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  set_tcp_nodelay(true);
}

bool HttpServer::came_from_own_user(const httplib::Request& request) {
  return request.has_header(kOwnUserHeader);
}

bool HttpServer::process_and_close_socket(socket_t connection) {
  HttpStream stream(connection, tls_.get(), kLargestRequest);
  if (svr_sock_ == INVALID_SOCKET || !stream.await_request()) return false;
  const auto prepare = [connection](httplib::Request& request) {
    request.headers.erase(kOwnUserHeader);
    if (is_from_own_user(connection)) request.set_header(kOwnUserHeader, "yes");
    // Range amplification: a short request could ask for the whole answer a thousand times.
    request.ranges.clear();
    // The library would compress with Brotli at its slowest: seconds for a megabyte.
    request.headers.erase("Accept-Encoding");
  };
  bool is_closed = false;
  // Later versions of the library take the two addresses too.
  const auto process = [&](auto& bytes) {
    if constexpr (requires { this->process_request(bytes, true, is_closed, prepare); }) {
      return this->process_request(bytes, true, is_closed, prepare);
    } else {
      return this->process_request(bytes, "", 0, "", 0, true, is_closed, prepare);
    }
  };
  const bool is_answered = process(stream);
  if (is_answered) stream.finish();
  return is_answered;
}

}  // namespace spar
