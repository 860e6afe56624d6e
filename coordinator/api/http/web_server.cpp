#include "coordinator/api/http/web_server.h"

#include <fmt/core.h>

#include "coordinator/api/http/http_error.h"
#include "coordinator/api/http/http_server.h"
#include "coordinator/api/http/metrics.h"
#include "coordinator/api/http/page.h"
#include "coordinator/coordinator.h"
#include "coordinator/views/json_fields.h"

namespace spar {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* kJsonType = "application/json";
constexpr const char* kNoSuchRoute = "there is no such route";

Caller caller_of(const Request& request) {
  return {.authorization = request.get_header_value("Authorization"),
          .host = request.get_header_value("Host"),
          .origin = request.get_header_value("Origin"),
          .fetch_site = request.get_header_value("Sec-Fetch-Site"),
          .content_type = request.get_header_value("Content-Type"),
          .is_own_user = HttpServer::came_from_own_user(request)};
}

// After its first piece, an error can only break the answer off, which chunks let the caller see.
void send_status(const Request& request, Response& response, const Backend& backend) {
  StatusText text(backend);
  std::string first = text.next();
  const auto provider = [text, piece = std::move(first)](std::size_t /*offset*/,
                                                         httplib::DataSink& sink) mutable {
    try {
      for (; !piece.empty(); piece = text.next()) {
        if (!sink.write(piece.data(), piece.size())) return false;
      }
    } catch (const std::exception&) {
      return false;
    }
    sink.done();
    return true;
  };
  // HTTP/1.0 has no chunks, and it is what nginx speaks as a proxy.
  if (request.version == "HTTP/1.0") {
    response.set_content_provider(kJsonType, provider);
  } else {
    response.set_chunked_content_provider(kJsonType, provider);
  }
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
  } catch (const Stopping& error) {
    send_error(response, 503, error.what());
  } catch (const std::exception& error) {
    send_error(response, 500, error.what());
  }
}

// Where a token would help, a stranger gets the page with the refusal: it holds no data, and asks
// for the token.
void send_page(const Request& request, Response& response, const Tokens& tokens) {
  try {
    admit(caller_of(request), Permission::kOpenPage, tokens);
  } catch (const HttpError& error) {
    if (error.status != 401) throw;
    response.status = 401;
    response.set_header("WWW-Authenticate", "Bearer");
  }
  response.set_content(live_page(), "text/html; charset=utf-8");
}

std::string body_of(const Request& request, const httplib::ContentReader& read) {
  constexpr std::size_t kLargestBody = 1 << 16;
  std::string body;
  // Otherwise the library waits for the caller to hang up.
  if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding"))
    return body;
  if (request.is_multipart_form_data()) throw HttpError(415, "the body cannot be a form");
  if (request.has_header("Content-Encoding") &&
      request.get_header_value("Content-Encoding") != "identity")
    throw HttpError(415, "the body cannot be compressed");
  const bool is_whole = read([&](const char* data, std::size_t size) {
    return body.append(data, size).size() <= kLargestBody;
  });
  if (!is_whole) throw HttpError(413, "the body is cut short, or over 64 KiB");
  return body;
}

}  // namespace

WebServer::WebServer(const std::string& host, int port, Security security)
    : security_(std::move(security)), http_(std::make_unique<HttpServer>(security_.tls)) {
  http_->set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy", "frame-ancestors 'none'"},
                              {"Referrer-Policy", "no-referrer"},
                              {"X-Content-Type-Options", "nosniff"}});
  add_routes();

  const std::string bare = host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
  port_ = port == 0 ? http_->bind_to_any_port(bare) : port;
  if (port_ < 0 || (port != 0 && !http_->bind_to_port(bare, port)))
    throw InputError(fmt::format("cannot listen on {}:{}; is the port in use?", host, port));
}

void WebServer::start(Backend backend) {
  backend_ = std::move(backend);
  thread_ = std::jthread([this] { http_->listen_after_bind(); });
  // Until then, stop() would do nothing.
  while (!http_->is_running()) std::this_thread::yield();
}

WebServer::~WebServer() {
  opponent_.stop();
  http_->stop();
}

void WebServer::add_routes() {
  http_->Get("/healthz", [](const Request&, Response& response) {
    response.set_content("ok\n", "text/plain; charset=utf-8");
  });
  http_->Get("/", [this](const Request& request, Response& response) {
    answer_safely(response, [&] { send_page(request, response, security_.tokens); });
  });
  http_->Get("/metrics", [this](const Request& request, Response& response) {
    answer_safely(response, [&] {
      admit(caller_of(request), Permission::kReadMetrics, security_.tokens);
      if (backend_.coordinator == nullptr) throw HttpError(404, "only a coordinator has metrics");
      response.set_content(
          backend_.coordinator->requests().ask([&] { return metrics_text(*backend_.coordinator); }),
          "text/plain; version=0.0.4; charset=utf-8");
    });
  });
  http_->Get("/api/status", [this](const Request& request, Response& response) {
    answer_safely(response, [&] {
      admit(caller_of(request), Permission::kRead, security_.tokens);
      last_read_ = steady_now();
      send_status(request, response, backend_);
    });
  });
  for (const Route& route : api_routes(backend_, opponent_, ratings_)) add_api_route(route);
  // The library would read and inflate the body of a request that no route takes.
  http_->Post("[\\s\\S]*", [](const Request&, Response& response, const httplib::ContentReader&) {
    send_error(response, 404, kNoSuchRoute);
  });
  http_->set_pre_routing_handler([](const Request& request, Response& response) {
    if (request.method == "GET" || request.method == "HEAD" || request.method == "POST")
      return HttpServer::HandlerResponse::Unhandled;
    send_error(response, 404, kNoSuchRoute);
    return HttpServer::HandlerResponse::Handled;
  });
  http_->set_error_handler([](const Request&, Response& response) {
    if (response.has_header("Content-Type")) return;
    send_error(response, response.status,
               response.status == 404 ? kNoSuchRoute : "the request cannot be read");
  });
}

void WebServer::add_api_route(const Route& route) {
  const auto answer = [this, route](const Request& request, Response& response,
                                    const httplib::ContentReader* body) {
    answer_safely(response, [&] {
      const std::string caller = admit(caller_of(request), route.permission, security_.tokens);
      const ApiCall call{.parts = {request.matches.begin() + 1, request.matches.end()},
                         .query = request.params,
                         .body = body != nullptr ? body_of(request, *body) : "",
                         .caller = caller};
      if (route.permission == Permission::kRead) last_read_ = steady_now();
      response.set_content(json_text(route.answer(call)), kJsonType);
    });
  };
  if (route.permission == Permission::kRead) {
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
