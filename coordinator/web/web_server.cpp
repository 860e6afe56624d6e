#include "coordinator/web/web_server.h"

#include <fmt/core.h>
#include <httplib.h>

#include "coordinator/service/inbox.h"
#include "coordinator/service/server.h"
#include "coordinator/service/tls.h"
#include "coordinator/web/metrics.h"

namespace spar {
namespace {

constexpr const char* kPlainText = "text/plain; charset=utf-8";

std::unique_ptr<httplib::Server> make_http(const std::optional<TlsIdentity>& tls) {
  if (!tls) return std::make_unique<httplib::Server>();
  return std::make_unique<httplib::SSLServer>([&](SSL_CTX& context) {
    use_identity(context, *tls);
    return true;
  });
}

void serve_metrics(Server& coordinator, const httplib::Request& request,
                   httplib::Response& response) {
  if (coordinator.options().tokens.role_of(request.get_header_value("Authorization")) ==
      Role::kStranger) {
    response.status = 401;
    response.set_header("WWW-Authenticate", "Bearer");
    response.set_content("the token is wrong or missing\n", kPlainText);
    return;
  }
  try {
    response.set_content(coordinator.inbox().ask(
                             [](const Dispatcher& dispatcher) { return metrics_text(dispatcher); }),
                         "text/plain; version=0.0.4; charset=utf-8");
  } catch (const Refusal&) {
    response.status = 503;
  }
}

}  // namespace

WebServer::WebServer(const std::string& host, int port, Server& coordinator)
    : coordinator_(&coordinator), http_(make_http(coordinator.options().tls)) {
  // The library's default lets two servers share one port.
  http_->set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  http_->set_payload_max_length(1 << 16);
  http_->set_keep_alive_timeout(1);
  http_->Get("/healthz", [](const httplib::Request&, httplib::Response& response) {
    response.set_content("ok\n", kPlainText);
  });
  http_->Get("/metrics", [&](const httplib::Request& request, httplib::Response& response) {
    serve_metrics(coordinator, request, response);
  });

  const std::string bare = host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
  port_ = port == 0 ? http_->bind_to_any_port(bare) : port;
  if (port_ < 0 || (port != 0 && !http_->bind_to_port(bare, port)))
    throw InputError(fmt::format("cannot listen on {}:{}; is the port in use?", host, port));
  thread_ = std::jthread([this] { http_->listen_after_bind(); });
  // Until then, stop() would do nothing.
  while (!http_->is_running()) std::this_thread::yield();
}

WebServer::~WebServer() {
  coordinator_->close();
  http_->stop();
}

}  // namespace spar
