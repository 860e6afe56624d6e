#include "coordinator/web/web_server.h"

#include <fmt/core.h>
#include <httplib.h>
#include <nlohmann/json.hpp>

#include "coordinator/service/inbox.h"
#include "coordinator/web/http_error.h"
#include "coordinator/web/metrics.h"
#include "coordinator/web/page.h"
#include "engine/input/input_error.h"

namespace spar {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* kJsonType = "application/json";

std::unique_ptr<httplib::Server> make_http(const std::optional<TlsIdentity>& tls) {
  if (!tls) return std::make_unique<httplib::Server>();
  return std::make_unique<httplib::SSLServer>([&](SSL_CTX& context) {
    use_identity(context, *tls);
    return true;
  });
}

Caller caller_of(const Request& request) {
  return {.authorization = request.get_header_value("Authorization"),
          .host = request.get_header_value("Host"),
          .origin = request.get_header_value("Origin"),
          .fetch_site = request.get_header_value("Sec-Fetch-Site"),
          .content_type = request.get_header_value("Content-Type")};
}

// The library would compress a plain body with Brotli at its slowest: seconds for a megabyte.
void send_body(Response& response, std::string body, const char* type) {
  const std::size_t size = body.size();
  response.set_content_provider(
      size, type,
      [body = std::move(body)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        if (offset >= body.size()) return false;
        const std::string_view part = std::string_view(body).substr(offset, length);
        return sink.write(part.data(), part.size());
      });
}

void send_error(Response& response, int status, std::string_view why) {
  response.status = status;
  if (status == 401) response.set_header("WWW-Authenticate", "Bearer");
  response.set_content(json_text({{"error", why}}), kJsonType);
}

void answer_safely(Response& response, const std::function<void()>& answer) {
  try {
    answer();
  } catch (const HttpError& error) {
    send_error(response, error.status, error.what());
  } catch (const InputError& error) {
    send_error(response, 400, error.what());
  } catch (const Refusal& refusal) {
    send_error(response, 503, refusal.what());
  } catch (const std::exception& error) {
    send_error(response, 500, error.what());
  }
}

// A stranger gets the page too, with the refusal: it holds no data, and asks for the token.
void send_page(const Request& request, Response& response, const Tokens& tokens) {
  try {
    admit(caller_of(request), Deed::kOpenPage, tokens);
  } catch (const HttpError& error) {
    if (error.status != 401) throw;
    response.status = 401;
    response.set_header("WWW-Authenticate", "Bearer");
  }
  send_body(response, live_page(), "text/html; charset=utf-8");
}

std::string body_of(const Request& request, const httplib::ContentReader& read) {
  constexpr std::size_t kLargestBody = 1 << 16;
  std::string body;
  // Otherwise the library waits for the caller to hang up.
  if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding"))
    return body;
  if (request.is_multipart_form_data()) throw HttpError(415, "the body cannot be a form");
  const bool is_whole = read([&](const char* data, std::size_t size) {
    return body.append(data, size).size() <= kLargestBody;
  });
  if (!is_whole) throw HttpError(413, "the body is cut short, or over 64 KiB");
  return body;
}

}  // namespace

WebServer::WebServer(const std::string& host, int port, Guard guard, const std::string& store_path,
                     Inbox* coordinator)
    : guard_(std::move(guard)),
      site_{.store_path = store_path,
            .coordinator = coordinator,
            .has_token = guard_.tokens.are_set()},
      http_(make_http(guard_.tls)) {
  // The library's default lets two servers share one port.
  http_->set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  http_->set_tcp_nodelay(true);
  http_->set_payload_max_length(1 << 16);
  // An idle connection would hold one of its few threads.
  http_->set_keep_alive_max_count(1);
  http_->set_keep_alive_timeout(1);
  http_->set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy", "frame-ancestors 'none'"},
                              {"Referrer-Policy", "no-referrer"},
                              {"X-Content-Type-Options", "nosniff"}});
  add_routes();

  const std::string bare = host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
  port_ = port == 0 ? http_->bind_to_any_port(bare) : port;
  if (port_ < 0 || (port != 0 && !http_->bind_to_port(bare, port)))
    throw InputError(fmt::format("cannot listen on {}:{}; is the port in use?", host, port));
  thread_ = std::jthread([this] { http_->listen_after_bind(); });
  // Until then, stop() would do nothing.
  while (!http_->is_running()) std::this_thread::yield();
}

WebServer::~WebServer() {
  if (site_.coordinator != nullptr) site_.coordinator->close();
  opponent_.stop();
  http_->stop();
}

void WebServer::add_routes() {
  http_->Get("/healthz", [](const Request&, Response& response) {
    response.set_content("ok\n", "text/plain; charset=utf-8");
  });
  http_->Get("/", [this](const Request& request, Response& response) {
    answer_safely(response, [&] { send_page(request, response, guard_.tokens); });
  });
  http_->Get("/metrics", [this](const Request& request, Response& response) {
    answer_safely(response, [&] {
      admit(caller_of(request), Deed::kReadMetrics, guard_.tokens);
      if (site_.coordinator == nullptr) throw HttpError(404, "only a coordinator has metrics");
      send_body(response,
                site_.coordinator->ask([](const Dispatcher& all) { return metrics_text(all); }),
                "text/plain; version=0.0.4; charset=utf-8");
    });
  });
  for (const Route& route : api_routes(site_, opponent_)) add_api_route(route);
  http_->set_error_handler([](const Request&, Response& response) {
    if (response.has_header("Content-Type")) return;
    send_error(response, response.status,
               response.status == 404 ? "there is no such route" : "the request cannot be read");
  });
}

void WebServer::add_api_route(const Route& route) {
  const auto answer = [this, route](const Request& request, Response& response,
                                    const httplib::ContentReader* body) {
    answer_safely(response, [&] {
      const ApiCall call{.parts = {request.matches.begin() + 1, request.matches.end()},
                         .query = request.params,
                         .body = body != nullptr ? body_of(request, *body) : ""};
      admit(caller_of(request), route.deed, guard_.tokens);
      if (route.deed == Deed::kRead) last_read_ = steady_now();
      send_body(response, json_text(route.answer(call)), kJsonType);
    });
  };
  if (route.deed == Deed::kRead) {
    http_->Get("/api/" + route.pattern, [answer](const Request& request, Response& response) {
      answer(request, response, nullptr);
    });
  } else {
    http_->Post("/api/" + route.pattern,
                [answer](const Request& request, Response& response,
                         const httplib::ContentReader& body) { answer(request, response, &body); });
  }
}

}  // namespace spar
