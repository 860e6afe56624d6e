#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <thread>

#include "coordinator/api/access/security.h"
#include "coordinator/api/http/api.h"
#include "engine/base/time.h"

namespace spar {

class HttpServer;

// The HTTP endpoint: the dashboard, its API, /healthz, and for a coordinator /metrics. It answers
// on threads of its own.
class WebServer {
 public:
  // Takes the port, or for 0 any free one. Throws InputError if it cannot listen there.
  WebServer(const std::string& host, int port, Security security);
  ~WebServer();

  // Begins to answer.
  void start(Backend backend);

  [[nodiscard]] int port() const { return port_; }
  // When the API was last read.
  [[nodiscard]] Instant last_read() const { return last_read_; }

 private:
  void add_routes();
  void add_api_route(const Route& route);

  Security security_;
  Backend backend_;
  Opponent opponent_;
  RatingBoard ratings_{backend_};
  std::atomic<Instant> last_read_;
  std::unique_ptr<HttpServer> http_;
  int port_ = 0;
  std::jthread thread_;
};

}  // namespace spar
