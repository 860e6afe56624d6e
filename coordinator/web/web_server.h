#pragma once

#include <memory>
#include <string>
#include <thread>

namespace httplib {
class Server;
}

namespace spar {

class Server;

// A coordinator's HTTP endpoint, with its tokens and TLS: /healthz for anyone, and /metrics for any
// token. It answers on threads of its own.
class WebServer {
 public:
  // Port 0 takes any free one. Throws InputError if it cannot listen there. Destroying it
  // closes `coordinator`, so that no request is left waiting for that.
  WebServer(const std::string& host, int port, Server& coordinator);
  ~WebServer();
  WebServer(const WebServer&) = delete;
  WebServer(WebServer&&) = delete;
  WebServer& operator=(const WebServer&) = delete;
  WebServer& operator=(WebServer&&) = delete;

  [[nodiscard]] int port() const { return port_; }

 private:
  Server* coordinator_;
  std::unique_ptr<httplib::Server> http_;
  int port_ = 0;
  std::jthread thread_;
};

}  // namespace spar
