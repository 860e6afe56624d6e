#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <thread>

#include "coordinator/service/guard.h"
#include "coordinator/web/api.h"
#include "engine/time.h"

namespace httplib {
class Server;
}

namespace spar {

// The HTTP endpoint: the dashboard, its API, /healthz, and for a coordinator /metrics. It answers
// on threads of its own.
class WebServer {
 public:
  // Port 0 takes any free one. Throws InputError if it cannot listen there. Destroying it closes
  // `coordinator`, which may be null, so that no request is left waiting for that.
  WebServer(const std::string& host, int port, Guard guard, const std::string& store_path,
            Inbox* coordinator);
  ~WebServer();
  WebServer(const WebServer&) = delete;
  WebServer(WebServer&&) = delete;
  WebServer& operator=(const WebServer&) = delete;
  WebServer& operator=(WebServer&&) = delete;

  [[nodiscard]] int port() const { return port_; }
  // When the API was last read.
  [[nodiscard]] Instant last_read() const { return last_read_; }

 private:
  void add_routes();
  void add_api_route(const Route& route);

  Guard guard_;
  Site site_;
  Opponent opponent_;
  std::atomic<Instant> last_read_;
  std::unique_ptr<httplib::Server> http_;
  int port_ = 0;
  std::jthread thread_;
};

}  // namespace spar
